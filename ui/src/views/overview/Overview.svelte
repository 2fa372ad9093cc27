<!-- A project across its sessions. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dotted } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Scope, SessionSummary } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';
  import Compare from './Compare.svelte';
  import History from './History.svelte';
  import Tallies from './Tallies.svelte';
  import Trend from './Trend.svelte';

  const { scope, sessions }: { scope: Scope; sessions: SessionSummary[] } = $props();
  const asked = query(
    'overview',
    () => ({ scope }),
    () => [app.revision, sessions.length],
  );
  const overview = $derived(asked.value);
  let part = $state<'trends' | 'history' | 'compare'>('trends');
  const byKey = $derived(new Map(sessions.map((session) => [session.key, session])));
  const rows = $derived(
    overview?.sessions.flatMap((standing) => {
      const session = byKey.get(standing.key);
      return session?.requests ? [{ ...standing, session }] : [];
    }) ?? [],
  );
</script>

<header class="row">
  <h1 class="figure">{t('Project overview')}</h1>
  <span
    class="dim grow clip"
    data-tip={t('History that forked or resumed sessions share is counted once.')}
  >
    {overview &&
      dotted(
        t('{n} {n|session|sessions}', { n: sessions.length }),
        t('{n} {n|request|requests}', { n: overview.requests }),
        t('{n} {n|compaction|compactions}', { n: overview.compactions }),
      )}
  </span>
  <Choice
    label={t('View')}
    options={[
      { value: 'trends', name: t('Trends') },
      { value: 'history', name: t('Sessions') },
      { value: 'compare', name: t('Compare') },
    ]}
    bind:value={part}
  />
</header>
{#if !sessions.length}
  <Status empty={t('No session was started in this folder')} />
{:else if part === 'compare'}
  <Compare {sessions} />
{:else if part === 'history'}
  <History {sessions} {byKey} standings={overview?.sessions ?? []} />
{:else if overview}
  <div class="scroll grow cards">
    <Trend
      title={t('Peak size of each session')}
      note={t('Orange sessions were compacted.')}
      points={rows.map(({ session }) => ({
        session,
        size: session.peak,
        marked: session.compactions > 0,
      }))}
    />
    <Trend
      title={t('Start-up cost')}
      note={t('What is in the window before your first word.')}
      points={rows.flatMap(({ session, startup }) =>
        startup === null ? [] : [{ session, size: startup, marked: false }],
      )}
    />
    <Tallies title={t('Files that take the most context')} tallies={overview.files} />
    <Tallies title={t('Commands that take the most context')} tallies={overview.commands} />
    <Tallies title={t('Rules most often lost')} tallies={overview.lost} />
    <Tallies title={t('Rules most often retyped')} tallies={overview.retyped} />
  </div>
{:else}
  <Status error={asked.error}><Progress /></Status>
{/if}

<style>
  .cards {
    display: grid;
    grid-template-columns: 1fr 1fr;
    grid-auto-rows: max-content;
    gap: 14px;
  }
</style>
