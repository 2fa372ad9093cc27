<!-- One harm in its order: what was said, what the summary made of it, and what came of that. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { dotted } from '../../../lib/format';
  import { t } from '../../../lib/words';
  import type { Doer, Fate, Harm, Step } from '../../../lib/types';
  import { useSession } from '../../../state/session.svelte';
  import { useReading } from '../words/reading.svelte';

  const { harms }: { harms: Harm[] } = $props();
  const view = useSession();
  const reading = useReading();
  let chosen = $state(0);
  const at = $derived(chosen % harms.length);
  const harm = $derived(harms[at]);
  const doers: Record<Doer, string> = {
    user: t('harm-you-said'),
    assistant: t('harm-agent-said'),
    tool: t('harm-agent-did'),
  };
  const gone = t('harm-left-out');
  const fates: Record<Fate, string> = {
    kept: t('harm-still-had'),
    cut: t('harm-partly-kept'),
    gone,
    unknown: gone,
  };
  const clock = (time: number | null): string | null => (time === null ? null : view.when(time));
</script>

{#snippet link(step: Step, name: string)}
  <li>
    <button
      class="sheet"
      data-tip={step.text}
      disabled={!view.hasConversation}
      onclick={() => app.showMessage(step.index)}
    >
      <span class="dim small clip">{dotted(name, clock(step.time))}</span>
      <span class="words breaks">
        {#if step.by === 'tool'}<code>{step.text}</code>{:else}{step.text}{/if}
      </span>
    </button>
  </li>
{/snippet}

{#if harm}
  {#if harm.fate === 'kept' && reading.words.verdict.conclusion !== 'ignored'}
    <p class="dim small">{t('harm-other-cause')}</p>
  {/if}
  <div class="row">
    <ol class="chain grow">
      {@render link(harm.said, doers[harm.said.by])}
      <li>
        <div class="sheet">
          <span class="dim small clip">
            {dotted(t('event-compaction'), clock(reading.diff.time))}
          </span>
          <span class="words">{fates[harm.fate]}</span>
        </div>
      </li>
      {#if harm.did}{@render link(harm.did, doers[harm.did.by])}{/if}
      {#if harm.again}{@render link(harm.again, t('harm-said-again'))}{/if}
    </ol>
    {#if harms.length > 1}
      <button class="link small figure" onclick={() => chosen++}>
        {t('common-n-of-all', { n: at + 1, all: harms.length })} ›
      </button>
    {/if}
  </div>
{/if}

<style>
  ol {
    display: flex;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    flex: 1;
  }
  li + li::before {
    content: '→';
    flex: none;
    align-self: center;
    padding: 0 7px;
  }
  .sheet {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: stretch;
    background: var(--page);
  }
  button.sheet:hover {
    border-color: var(--accent);
  }
  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  @media (max-height: 760px) {
    .words {
      -webkit-line-clamp: 2;
      line-clamp: 2;
    }
  }
  /* In a report it leads nowhere, but must be as easy to read. */
  button:disabled {
    opacity: 1;
  }
</style>
