<!-- A table of the sessions: their figures, what each continues, and whether it will outlive the client's cleaning up. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { date, dollars, duration, peakOf, sum, tokens, titleOf } from '../../lib/format';
  import { t } from '../../lib/words';
  import { returnTo, topOf } from '../../lib/scroll';
  import type { SessionSummary } from '../../lib/types';
  import { daysLeft, goesSoon } from '../../lib/expiry';
  import Backup from '../../parts/Backup.svelte';
  import type { SavedView } from './saved.svelte';
  import type { Row } from './rows';

  const {
    rows,
    byKey,
    saved,
  }: { rows: Row[]; byKey: Map<string, SessionSummary>; saved: SavedView } = $props();
  let list = $state<VListHandle>();
  $effect(() =>
    returnTo(
      list,
      untrack(() => saved.top),
    ),
  );
  const sessions = $derived(rows.map(({ session }) => session));
  const alarms = (row: Row): number => sum(row.compactions, ([, , alarms]) => alarms);
  const columns: { name: string; key: (row: Row) => number | string }[] = [
    { name: t('overview-date'), key: ({ session }) => session.ended ?? 0 },
    { name: t('common-session'), key: ({ session }) => titleOf(session).toLowerCase() },
    { name: t('overview-working-time'), key: (row) => row.millis },
    { name: t('overview-cost'), key: (row) => row.dollars ?? -1 },
    { name: t('overview-startup'), key: (row) => row.startup ?? -1 },
    { name: t('overview-peak'), key: ({ session }) => session.peak },
    {
      name: t('session-tab-compactions'),
      key: (row) => row.compactions.length + alarms(row) / 1000,
    },
  ];
  const { column, direction } = $derived(saved);
  const sorted = $derived.by(() => {
    const key = columns[column]?.key ?? (() => 0);
    return rows.toSorted((a, b) =>
      key(a) < key(b) ? -direction : key(a) > key(b) ? direction : 0,
    );
  });
  const soon = $derived(sessions.filter((session) => goesSoon(session)));
  const compacted = $derived(sessions.filter(({ compactions, kept }) => compactions && !kept));
  const keep = (all: SessionSummary[]): void =>
    app.change(ask('keep', { sessions: all.map(({ key }) => key) }));
  const open = ({ key }: SessionSummary): void => app.openSession(key);
</script>

<div class="row">
  <p class="dim grow">
    {t('backup-about')}
  </p>
  <button class="button" disabled={!soon.length} onclick={() => keep(soon)}>
    {t('backup-expiring')} · {soon.length}
  </button>
  <button class="button" disabled={!compacted.length} onclick={() => keep(compacted)}>
    {t('backup-compacted')} · {compacted.length}
  </button>
</div>
<div class="line heads small dim">
  {#each columns as { name }, at (at)}
    <button
      class={{ end: at > 1 }}
      aria-pressed={at === column}
      onclick={() =>
        ([saved.column, saved.direction] = [at, at === column ? -direction : at === 1 ? 1 : -1])}
    >
      {at === column ? (direction > 0 ? '↑' : '↓') : ''}
      {name}
    </button>
  {/each}
</div>
<div class="grow">
  <VList
    class="scroll"
    data={sorted}
    getKey={({ key }) => key}
    bind:this={list}
    onscroll={() => (saved.top = list && topOf(list))}
  >
    {#snippet children(row)}
      {const { session } = $derived(row)}
      {const parent = $derived(byKey.get(row.continues ?? ''))}
      <div class="line">
        <span class="dim clip">{session.ended ? date(session.ended) : ''}</span>
        <span class="stack name">
          <button class="link clip" data-tip={titleOf(session)} onclick={() => open(session)}>
            {titleOf(session)}
          </button>
          {#if parent}<button class="dim small clip" onclick={() => open(parent)}>
              ↳ {t('overview-continues', { title: titleOf(parent) })}
            </button>{/if}
          {#if session.expires !== null && !session.kept}
            <span class={['small clip', goesSoon(session) ? 'doubt inked' : 'dim']}>
              {t('project-deleted-in', { n: daysLeft(session.expires) })}
            </span>
          {/if}
        </span>
        <span class="figure end">{duration(row.millis)}</span>
        <span class="figure end">{dollars(row.dollars)}</span>
        <span class="figure end">
          {row.startup === null ? '–' : (session.estimated ? '≈' : '') + tokens(row.startup)}
        </span>
        <span class="figure end">{peakOf(session)}</span>
        <span class="figure end">
          {row.compactions.length || '–'}
          {#if alarms(row)}<span class="bad inked small">
              · {t('loss-count', { n: alarms(row) })}
            </span>{/if}
        </span>
        <span class="end"><Backup {session} /></span>
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .line {
    display: grid;
    grid-template-columns: 54px 1fr 78px 58px 64px 64px 96px 128px;
    align-items: center;
    gap: 6px;
    border-bottom: 1px solid var(--line);
    padding: 5px 8px 5px 0;
  }
  @media (min-width: 1181px) {
    .line {
      grid-template-columns: 86px 1fr 90px 76px 84px 84px 110px 170px;
    }
  }
  .heads {
    margin-bottom: -10px;
  }
  .name {
    gap: 0;
  }
  .end {
    text-align: end;
  }
</style>
