<!-- One finding: the original beside the nearest surviving text, its life, and what followed. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { clock, dotted } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Finding } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Excerpt from '../../parts/Excerpt.svelte';
  import { useSession } from '../session/view.svelte';
  import Happenings from './Happenings.svelte';
  import { fates, remarks } from './fates';

  const { finding, index }: { finding: Finding; index: number } = $props();
  const view = useSession();
  const { session } = view;
  const { id, text, evidence } = $derived(finding);
  const life = query(
    'life',
    () => ({ session, compaction: index, id }),
    () => view.revision,
  );
  const stages = $derived(life.value?.id === id ? life.value.stages : []);
  const last = $derived(stages.at(-1));

  async function copyLine(): Promise<void> {
    app.copy(
      (await ask('note', { session, compaction: index, style: 'memory-lines', chosen: [id] })).text,
    );
  }
</script>

<aside class="card stack proof">
  <div class="stack scroll grow sections">
    <div class="split">
      <div class="stack tight">
        <h3>
          {dotted(
            t('Before'),
            finding.by_user ? t('you') : t('the assistant'),
            finding.time && clock(finding.time),
          )}
        </h3>
        <Excerpt parts={finding.original} />
      </div>
      <div class="stack tight">
        <h3 class="clip">{dotted(t('After'), evidence && t('nearest text'), evidence?.holder)}</h3>
        {#if evidence}
          <Excerpt parts={evidence.text} />
          {#if evidence.index !== null}
            {const holder = $derived(evidence.index)}
            <div>
              <button class="link small app-only" onclick={() => app.showMessage(holder)}>
                {t('Show in conversation')}
              </button>
            </div>
          {/if}
        {:else}
          <p class="dim">{t('Nothing in the window comes close.')}</p>
        {/if}
      </div>
    </div>
    <div class="stack tight">
      <h3>{t('Its life')}</h3>
      <p class="row wrap life">
        {t('said')}
        {finding.time ? clock(finding.time) : ''}
        {#each stages as { compaction, fate, remark, said_again } (compaction)}
          <span class="dim">→</span>
          <Badge
            of={fates()[fate]}
            text="#{compaction + 1} {fate === 'partial' && remark
              ? remarks()[remark]
              : fates()[fate].name}"
          />
          {#if said_again !== null}
            <span class="dim">→</span>
            <button class="link" onclick={() => app.showMessage(said_again)}>
              {t('said again')}
            </button>
          {/if}
        {/each}
        {#if last && ['lost', 'partial'].includes(last.fate) && last.said_again === null && !finding.moot}
          <span class="dim">→</span>{t('not restored yet')}
        {/if}
      </p>
    </div>
    {#if finding.touches.length}
      <div class="stack tight">
        <h3
          data-tip={t(
            'Later tool calls on the same subject, in order. The loss need not be their cause.',
          )}
        >
          {t('Since then')}
        </h3>
        <Happenings all={finding.touches} />
      </div>
    {/if}
  </div>
  <div class="row wrap app-only">
    <button class="button" onclick={() => app.showMessage(finding.index)}>
      {t('Show in conversation')}
    </button>
    <button class="button" onclick={() => app.attempt(copyLine())}>
      {t('Copy as a line for {file}', { file: view.timeline.memory_file })}
    </button>
    <button
      class="button"
      aria-pressed={finding.pinned}
      data-tip={t(
        'With the hook installed, pinned statements return after every compaction in this project.',
      )}
      onclick={() =>
        app.change(ask('pin', { project: view.timeline.project, text, on: !finding.pinned }))}
    >
      {finding.pinned ? t('Unpin') : t('Pin')}
    </button>
    {#if finding.important && finding.fate !== 'kept'}
      <button
        class="button"
        onclick={() => app.change(ask('dismiss', { session, text, on: !finding.dismissed }))}
      >
        {finding.dismissed ? t('Undo dismissal') : t('Dismiss')}
      </button>
    {/if}
  </div>
</aside>

<style>
  .sections {
    gap: 18px;
  }
  .life {
    gap: 4px 8px;
  }
</style>
