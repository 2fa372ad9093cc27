<!-- Across all projects: the sessions that are running, and those whose compactions are worth a look. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { baseName, dotted, percent, titleOf, when, tokenCount } from '../../lib/format';
  import { wantJudged } from '../../lib/judge';
  import { live } from '../../lib/live.svelte';
  import type { Place } from '../../lib/place';
  import { ofConclusion } from '../../lib/terms';
  import type { Conclusion, SessionSummary, StartScreen } from '../../lib/types';
  import { t } from '../../lib/words';

  const { screen }: { screen: StartScreen } = $props();

  /** The most pressing first. */
  const PRESSING: (Conclusion | null)[] = ['hurt', 'failed', 'lost', 'unchecked'];
  const MOST_SHOWN = 5;
  const rank = ({ conclusion }: SessionSummary): number => PRESSING.indexOf(conclusion);

  const running = $derived(screen.running.filter(({ summary }) => live.isRunning(summary.ended)));
  const pressing = $derived(
    screen.compacted
      .filter((session) => rank(session) >= 0)
      .toSorted((a, b) => rank(a) - rank(b))
      .slice(0, MOST_SHOWN),
  );

  $effect(() => {
    const wishes = screen.compacted.map(wantJudged);
    return () => wishes.forEach((withdraw) => withdraw());
  });

  function open({ key, project }: SessionSummary, place: Partial<Place>): void {
    app.openSession(key, {
      scope: { kind: project ? 'folder' : 'transcript', path: project || key },
      ...place,
    });
  }

  async function openCompaction(session: SessionSummary): Promise<void> {
    const verdicts = await ask('verdicts', { session: session.key });
    const at = verdicts.findLastIndex(({ conclusion }) => conclusion === session.conclusion);
    open(session, { tab: 'compactions', compaction: at < 0 ? null : at });
  }
</script>

{#snippet name(session: SessionSummary, time: number | null)}
  <span class="grow stack name">
    <b class="clip">{titleOf(session)}</b>
    <span class="dim small clip">
      {dotted(baseName(session.project), app.agents[session.agent], when(time))}
    </span>
  </span>
{/snippet}

{#if running.length}
  <section class="card stack tight">
    <h2><span class="good inked" aria-hidden="true">●</span> {t('start-running')}</h2>
    {#each running as { summary, tokens: size, window } (summary.key)}
      <button class="choice row" onclick={() => open(summary, { tab: 'now' })}>
        {@render name(summary, null)}
        {#if window}<progress value={size} max={window}></progress>{/if}
        <span class="figure small">
          {window ? t('start-fill', { share: percent(size, window) }) : tokenCount(size)}
        </span>
      </button>
    {/each}
  </section>
{/if}
{#if pressing.length}
  <section class="card stack tight">
    <h2>{t('start-compactions')}</h2>
    <p class="dim small">{t('start-compactions-about')}</p>
    {#each pressing as session (session.key)}
      {const said = $derived(ofConclusion(session.conclusion ?? 'unchecked'))}
      <button class="choice row" onclick={() => app.attempt(openCompaction(session))}>
        {@render name(session, session.ended)}
        <span class="figure small inked {said.tone}">
          <span aria-hidden="true">{said.symbol}</span>
          {said.name}
        </span>
      </button>
    {/each}
  </section>
{/if}

<style>
  .name {
    gap: 0;
  }
  progress {
    flex: none;
    width: 70px;
  }
</style>
