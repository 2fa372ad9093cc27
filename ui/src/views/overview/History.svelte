<!-- Each session, what it continues, and whether it will outlive the client's cleaning up. -->
<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { date } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import type { SessionSummary, Standing } from '../../lib/types';
  import { daysLeft, goesSoon } from '../project/order';
  import Keep from './Keep.svelte';

  const {
    sessions,
    byKey,
    standings,
  }: { sessions: SessionSummary[]; byKey: Map<string, SessionSummary>; standings: Standing[] } =
    $props();
  const parents = $derived(
    new Map(standings.map(({ key, continues }) => [key, byKey.get(continues ?? '')])),
  );
  const soon = $derived(sessions.filter((session) => goesSoon(session)));
  const compacted = $derived(sessions.filter(({ compactions, kept }) => compactions && !kept));
  const keep = (all: SessionSummary[]): void =>
    app.change(ask('keep', { sessions: all.map(({ key }) => key) }));
  const open = ({ key }: SessionSummary): void => app.openSession(key);
</script>

<div class="row">
  <p class="dim grow">
    {t(
      'Claude Code deletes old transcripts. A kept copy stays, with its subagents, and opens like any other.',
    )}
  </p>
  <button class="button" disabled={!soon.length} onclick={() => keep(soon)}>
    {t('Keep all that go soon')} · {soon.length}
  </button>
  <button class="button" disabled={!compacted.length} onclick={() => keep(compacted)}>
    {t('Keep all that compacted')} · {compacted.length}
  </button>
</div>
<div class="grow">
  <VList class="scroll" data={sessions} getKey={({ key }) => key}>
    {#snippet children(session)}
      {const parent = $derived(parents.get(session.key))}
      <div class="row line">
        <span class="dim figure day">{session.ended ? date(session.ended) : ''}</span>
        <button class="link clip" onclick={() => open(session)}>{session.title}</button>
        {#if parent}<button class="dim small clip" onclick={() => open(parent)}>
            ↳ {t('continues “{title}”', { title: parent.title })}
          </button>{/if}
        <span class="grow"></span>
        {#if session.compactions}<span class="dim small figure">
            {t('{n} {n|compaction|compactions}', { n: session.compactions })}
          </span>{/if}
        {#if session.expires !== null && !session.kept}
          <span class={['small figure', goesSoon(session) ? 'doubt inked' : 'dim']}>
            {t('deleted in {n} {n|day|days}', { n: daysLeft(session.expires) })}
          </span>
        {/if}
        <Keep {session} />
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .line {
    gap: 12px;
    border-bottom: 1px solid var(--line);
    padding: 5px 8px 5px 0;
  }
  .day {
    width: 92px;
  }
</style>
