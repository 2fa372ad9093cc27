<!-- A project across its sessions. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { dollars, dotted, duration, sum, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { keepScroll } from '../../lib/scroll';
  import type { Scope, SessionSummary } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';
  import Estimated from '../../parts/Estimated.svelte';
  import Compare from './Compare.svelte';
  import History from './History.svelte';
  import Lanes from './Lanes.svelte';
  import Tallies from './Tallies.svelte';
  import Trend from './Trend.svelte';
  import { savedView } from './saved.svelte';

  const { scope, sessions }: { scope: Scope; sessions: SessionSummary[] } = $props();
  const saved = savedView(untrack(() => scope.path));
  const asked = query('overview', () => ({ scope }), { also: () => sessions.length });
  const overview = $derived(asked.value);
  const byKey = $derived(new Map(sessions.map((session) => [session.key, session])));
  const rows = $derived(
    overview?.sessions.flatMap((standing) => {
      const session = byKey.get(standing.key);
      return session ? [{ ...standing, session }] : [];
    }) ?? [],
  );
  const priced = $derived(rows.filter((row) => row.dollars !== null));
</script>

<header class="row">
  <h1 class="figure">{t('overview-title')}</h1>
  <span class="dim grow clip" data-tip={t('overview-totals-tip')}>
    {overview &&
      dotted(
        t('common-sessions', { n: sessions.length }),
        t('common-compactions', { n: overview.compactions }),
        t('overview-worked', { time: duration(sum(rows, (row) => row.millis)) }),
        priced.length &&
          t('overview-priced', {
            cost:
              dollars(sum(priced, (row) => row.dollars ?? 0)) +
              (priced.length < rows.length ? '+' : ''),
          }),
      )}
  </span>
  {#if sessions.some(({ estimated }) => estimated)}<Estimated />{/if}
  <Choice
    label={t('common-view')}
    options={[
      { value: 'trends', name: t('overview-trends') },
      { value: 'sessions', name: t('project-sessions') },
      { value: 'compare', name: t('overview-compare') },
    ]}
    bind:value={() => app.place.part, (part) => app.go({ part })}
  />
</header>
{#if !sessions.length}
  <Status empty={t('project-no-sessions')} />
{:else if app.place.part === 'compare'}
  <Compare {sessions} sides={saved.sides} />
{:else if overview && app.place.part === 'sessions'}
  <History {rows} {byKey} {saved} />
{:else if overview}
  <div class="stack scroll grow" {@attach keepScroll(saved.scrolled, 'trends')}>
    <h2 class="conclusion breaks">{overview.conclusion}</h2>
    <Lanes {rows} />
    <div class="cards">
      <Trend
        title={t('cost-title')}
        {rows}
        size={(row) => row.dollars}
        format={(amount) => dollars(amount, amount < 10 ? 2 : 0)}
        hue="var(--commands)"
      />
      <Trend
        title={t('overview-working-time')}
        {rows}
        size={(row) => row.millis}
        format={duration}
        hue="var(--assistant)"
      />
      <Trend
        title={t('checkup-startup')}
        {rows}
        size={(row) => row.startup}
        format={tokens}
        hue="var(--setup)"
      />
    </div>
    <div class="cards">
      <Tallies title={t('overview-files')} tallies={overview.files} />
      <Tallies title={t('overview-commands')} tallies={overview.commands} />
    </div>
  </div>
{:else}
  <Status error={asked.error}><Progress /></Status>
{/if}

<style>
  .conclusion {
    font-size: 15px;
  }
  .cards {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 10px;
  }
  header > :global([role='group']) {
    flex: none;
  }
</style>
