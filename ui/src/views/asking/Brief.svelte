<!-- What still applies, as the user's model picked it: each entry to untick, pin or look up. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { dotted, when } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Matter } from '../../lib/types';
  import { useSession } from '../session/view.svelte';
  import AskDialog from './AskDialog.svelte';
  import Attempt from './Attempt.svelte';

  /** A compaction's index, or the number of compactions for now. */
  const { before }: { before: number } = $props();
  const view = useSession();
  const { session } = view;
  const { project } = $derived(view.timeline);
  const topic = $derived({ brief: before });
  const asked = query(
    'brief',
    () => ({ session, before }),
    () => view.revision,
  );
  const [brief, failure] = $derived(asked.value ?? [null, null]);
  let asking = $state(false);
  let isRunning = $state(false);
  const names: Record<Matter, string> = {
    rule: t('rule'),
    task: t('still open'),
    decision: t('decided'),
    rejected: t('ruled out'),
    finding: t('found out'),
    fact: t('fact'),
  };
</script>

<div class="row wrap">
  <h2>{t('What still applies')}</h2>
  <span class="dim grow">
    {#if brief}
      {dotted(
        brief.source === 'sample'
          ? t('an invented brief, in the conversation’s own words')
          : t('picked by your model at {time}, in the conversation’s own words', {
              time: when(brief.time),
            }),
        brief.said_since &&
          t('you have written {n} {n|message|messages} since', { n: brief.said_since }),
        brief.thrown_out &&
          t('{n} {n|quotation was|quotations were} not found, and thrown out', {
            n: brief.thrown_out,
          }),
      )}
    {/if}
  </span>
  {#if brief?.is_current}
    <button class="link" onclick={() => app.change(ask('remove_answer', { session, topic }))}>
      {t('Remove the brief')}
    </button>
  {:else if asked.value}
    <button class="button" disabled={isRunning} onclick={() => (asking = true)}>
      {brief ? t('Bring it up to date…') : t('Ask my model…')}
    </button>
  {/if}
</div>
<Attempt session={view.session} {topic} bind:isRunning />
{#if failure}
  <p class="notice doubt"><b>{t('At the last compaction, the hook got no brief.')}</b> {failure}</p>
{/if}
{#if asked.error}
  <p class="notice bad" role="alert">{asked.error}</p>
{:else if brief}
  <ul>
    {#each brief.entries as { index, text, kind, by_user, later, dismissed, pinned }, at (at)}
      <li class="row choice">
        <label class="row grow">
          <input
            type="checkbox"
            bind:checked={
              () => !dismissed,
              (on) => app.change(ask('dismiss', { session, texts: [text], on: !on }))
            }
          />
          <span class="kind small">{names[kind]}</span>
          <span class={['breaks grow', { dim: dismissed }]}>
            {text}
            {#each later as words, at (at)}<span class="dim later">
                {t('(Said later: “{text}”)', { text: words.text })}
              </span>{/each}
          </span>
        </label>
        <button
          class="link small figure"
          data-tip={t('Show it in the conversation')}
          onclick={() => app.showMessage(index)}
        >
          {by_user ? t('You') : t('The assistant')}
        </button>
        <button
          class="link small figure pin"
          aria-pressed={pinned}
          data-tip={t('A pinned sentence comes back after every compaction in this project.')}
          onclick={() => app.change(ask('pin', { project, text, on: !pinned }))}
        >
          {pinned ? t('Unpin') : t('Pin')}
        </button>
      </li>
    {:else}
      <li class="dim">{t('Your model found nothing that still applies.')}</li>
    {/each}
  </ul>
{:else if asked.value && !isRunning}
  <p class="dim">
    {t(
      'Words alone cannot tell a rule from a finished errand, but your model can. What it picks goes into the command, the hand-over and the note.',
    )}
  </p>
{/if}
{#if asking}<AskDialog
    session={view.session}
    {topic}
    hasAnswer={!!brief}
    onclose={() => (asking = false)}
  />{/if}

<style>
  ul {
    margin: 0 -8px;
    padding: 0;
    list-style: none;
  }
  li.choice,
  label {
    align-items: baseline;
  }
  li {
    padding: 4px 8px;
  }
  input {
    translate: 0 2px;
  }
  .kind {
    flex: none;
    min-width: 72px;
    border-radius: 9px;
    padding: 1px 8px;
    background: var(--neutral-fill);
    color: var(--neutral);
    text-align: center;
  }
  .later {
    display: block;
  }
  .pin {
    min-width: 36px;
    text-align: end;
  }
</style>
