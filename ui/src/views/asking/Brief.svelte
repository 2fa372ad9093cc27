<!-- What still applies, as the user's model picked it: each entry to untick, pin or look up. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { dotted, when } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { useSession } from '../../state/session.svelte';
  import AskDialog from './AskDialog.svelte';
  import Attempt from './Attempt.svelte';

  /** A compaction's index, or the number of compactions for now. */
  const { before }: { before: number } = $props();
  const view = useSession();
  const { session } = view;
  const { project } = $derived(view.timeline);
  const topic = $derived({ brief: before });
  const asked = query('brief', () => ({ session, before }));
  const [brief, failure] = $derived(asked.value ?? [null, null]);
  let asking = $state(false);
  let isRunning = $state(false);
</script>

<div class="row wrap">
  <h2>{t('brief-title')}</h2>
  <span class="dim grow">
    {#if brief}
      {dotted(
        brief.source === 'sample'
          ? t('brief-sample')
          : t('brief-picked', {
              time: when(brief.time),
            }),
        brief.said_since && t('brief-said-since', { n: brief.said_since }),
        brief.thrown_out &&
          t('brief-thrown-out', {
            n: brief.thrown_out,
          }),
      )}
    {/if}
  </span>
  {#if brief?.is_current}
    <button class="link" onclick={() => app.change(ask('remove_answer', { session, topic }))}>
      {t('ask-brief-remove')}
    </button>
  {:else if asked.value}
    <button class="button" disabled={isRunning} onclick={() => (asking = true)}>
      {brief ? t('brief-update') : t('brief-ask')}
    </button>
  {/if}
</div>
<Attempt session={view.session} {topic} bind:isRunning />
{#if failure}
  <p class="notice doubt"><b>{t('brief-missed')}</b> {failure}</p>
{/if}
{#if asked.error}
  <p class="notice bad" role="alert">{asked.error}</p>
{:else if brief}
  {#if brief.entries.length}<p class="dim small">{t('brief-untick')}</p>{/if}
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
          <span class="kind small">{t(`matter-${kind}`)}</span>
          <span class={['breaks grow', { dim: dismissed }]}>
            {text}
            {#each later as words, at (at)}<span class="dim later">
                {t('turn-said-later', { text: words.text })}
              </span>{/each}
          </span>
        </label>
        <button
          class="link small figure"
          data-tip={t('brief-show-tip')}
          onclick={() => app.showMessage(index)}
        >
          {t(by_user ? 'brief-you-said' : 'brief-agent-said')}
        </button>
        <button
          class="link small figure pin"
          aria-pressed={pinned}
          data-tip={t('common-pin-tip')}
          onclick={() => app.change(ask('pin', { project, text, on: !pinned }))}
        >
          {pinned ? t('common-unpin') : t('common-pin')}
        </button>
      </li>
    {:else}
      <li class="dim">{t('brief-nothing')}</li>
    {/each}
  </ul>
{:else if asked.value && !isRunning}
  <p class="dim">
    {t('brief-about')}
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
    margin-left: 12px;
  }
</style>
