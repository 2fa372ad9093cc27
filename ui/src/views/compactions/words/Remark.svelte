<!-- Below a sentence: its alarm, and once it is chosen its route, its life and what to do with it. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { clock } from '../../../lib/format';
  import { t } from '../../../lib/words';
  import { query } from '../../../lib/query.svelte';
  import type { Finding } from '../../../lib/types';
  import FateLabel from '../../../parts/FateLabel.svelte';
  import { useSession } from '../../../state/session.svelte';
  import Alarm from './Alarm.svelte';
  import { useReading } from './reading.svelte';
  import { wordRoute } from './terms';

  const { at }: { at: number } = $props();
  const view = useSession();
  const reading = useReading();
  const finding = $derived(reading.words.findings[at] as Finding);
  const { index, part, text, kind, lack, evidence, pinned } = $derived(finding);
  const chosen = $derived(at === reading.at);
  const title = $derived.by(() => {
    if (finding.judge === 'model') return t('loss-matters');
    return kind === 'task' ? t('loss-task-lost') : t('loss-rule-lost');
  });
  const life = query('life', () =>
    chosen && view.compactions.length > 1 ? { session: view.session, index, part } : null,
  );
  const installed = query('installed', () => (pinned ? { project: view.timeline.project } : null));
  const isUnheard = $derived(installed.value?.some(({ part, works }) => part === 'hook' && !works));
</script>

<Alarm
  title={finding.alarm ? title : undefined}
  {text}
  back={finding.restored !== null}
  dismissed={finding.dismissed}
  dismissable={finding.fate !== 'kept' && !finding.slight}
>
  {#if !finding.alarm}<FateLabel
      tone={reading.toneOf(finding)}
      fate={finding.fate}
      route={wordRoute(finding.route)}
    />{/if}
  {#if finding.why}<span data-tip={t('loss-reason-tip')}>
      {finding.why}
    </span>{/if}
  {#if lack}{t(`lack-${lack}`)}{/if}
  {#if evidence && (lack === 'same-number' || (chosen && evidence.index !== reading.diff.summary))}
    <span class="dim">{t('loss-found-in', { source: evidence.source })}</span>
    <q>{evidence.passage}</q>
  {/if}
  {#if finding.later.length}<span class="lead">{t('loss-said-later')}</span>{/if}
  {#each finding.later as { index, text }, at (at)}
    <button
      class="touch breaks later"
      disabled={!view.hasConversation}
      onclick={() => app.showMessage(index)}
    >
      <q>{text}</q>
    </button>
  {/each}
  {#if finding.broken_by}
    {const { index, time, text } = $derived(finding.broken_by)}
    <button
      class="touch breaks"
      disabled={!view.hasConversation}
      onclick={() => app.showMessage(index)}
    >
      {t('loss-agent-ran', { time: time ? clock(time) : '?' })}
      <code>{text}</code>
    </button>
  {/if}
  {#if life.value && (life.value.length > 1 || life.value[0]?.said_again)}
    <span class="row wrap small life">
      {#each life.value as { compaction, fate, said_again } (compaction)}
        <button class="link" onclick={() => view.showCompaction(compaction)}>
          {t('common-compaction', { n: compaction + 1 })}:
        </button>
        <FateLabel {fate} />
        {#if said_again !== null}
          <button
            class="link"
            disabled={!view.hasConversation}
            onclick={() => app.showMessage(said_again)}
          >
            ↩ {t('loss-put-back')}
          </button>
        {/if}
      {/each}
    </span>
  {/if}
  {#snippet actions()}
    {#if finding.by_user && !finding.slight}
      <button
        class="link"
        data-tip={t('common-pin-tip')}
        onclick={() =>
          app.change(ask('pin', { project: view.timeline.project, text, on: !pinned }))}
      >
        {pinned ? t('common-unpin') : t('common-pin')}
      </button>
      {#if isUnheard}
        <button class="link" onclick={() => (app.dialog = 'settings')}>
          ⚠ {t('loss-no-protection')}
        </button>
      {/if}
    {/if}
    {#if chosen}
      <button class="link" disabled={!view.hasConversation} onclick={() => app.showMessage(index)}>
        {t('common-show-in-conversation')}
      </button>
    {/if}
  {/snippet}
</Alarm>

<style>
  .later {
    margin: 2px 0 2px 10px;
  }
  .lead,
  .touch {
    display: block;
    max-width: 100%;
  }
  .touch:hover {
    text-decoration: underline;
  }
  .life {
    gap: 0 6px;
  }
</style>
