<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dotted, ownBranch, peakOf, titleOf, when } from '../../lib/format';
  import { live } from '../../lib/live.svelte';
  import { t } from '../../lib/words';
  import { ofConclusion } from '../../lib/terms';
  import { wantJudged } from '../../lib/judge';
  import { daysLeft, goesSoon } from '../../lib/expiry';
  import type { SessionSummary } from '../../lib/types';

  const { session }: { session: SessionSummary } = $props();
  $effect(() => wantJudged(session));
  const current = $derived(
    app.place.page === 'session' &&
      (app.place.parents[0]?.session ?? app.place.session) === session.key,
  );
  const origin = $derived(
    dotted(
      session.agent !== Object.keys(app.agents)[0] && app.agents[session.agent],
      ownBranch(session.branch),
    ),
  );
  const outline = $derived(session.spark.map((size, at) => `V${100 - size}H${at + 1}`).join(''));
  const size = $derived(
    session.compactions
      ? t('common-compactions', { n: session.compactions })
      : session.requests
        ? t('project-peak', { size: peakOf(session) })
        : t('project-no-requests'),
  );
  const said = $derived(session.conclusion && ofConclusion(session.conclusion));
</script>

<button
  class="choice session"
  data-choice
  aria-current={current}
  onclick={() => app.openSession(session.key)}
>
  <span class="title clip" data-tip={titleOf(session)}>{titleOf(session)}</span>
  <span class="dim small clip">
    {#if live.isRunning(session.ended)}<span class="good inked">● {t('session-running')}</span> · {size}{:else}{dotted(
        when(session.ended),
        size,
      )}{/if}
  </span>
  <svg viewBox="0 0 {session.spark.length || 1} 100" preserveAspectRatio="none" aria-hidden="true">
    <path d="M0 100{outline}V100z" />
  </svg>
  <span class="dim small clip">
    {#if said}<span class={[said.tone, { inked: said.tone !== 'neutral' }]}>
        {said.tone === 'neutral' ? '' : said.symbol}
        {said.name}
      </span>{origin && ' ·'}{/if}
    {#if session.expires !== null && goesSoon(session)}<span class="doubt inked">
        {t('project-deleted-in', { n: daysLeft(session.expires) })}
      </span>{/if}
    {origin}
  </span>
</button>

<style>
  .session {
    display: grid;
    grid-template-columns: 1fr 52px;
    column-gap: 6px;
    margin-bottom: 2px;
  }
  .title {
    grid-column: 1 / -1;
    font-weight: 500;
  }
  svg {
    grid-area: 2 / 2 / 4;
    align-self: center;
    width: 52px;
    height: 17px;
    fill: var(--neutral-hue);
    opacity: 0.7;
  }
</style>
