<!-- The labels above the chart: compactions, and the smaller events. -->
<script lang="ts">
  import { changes } from '../../lib/changes.svelte';
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { dotted, tokens } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { t } from '../../lib/words';
  import { term, ofConclusion, EVENT_SYMBOLS } from '../../lib/terms';
  import type { Marker, Verdict } from '../../lib/types';
  import { useSession } from '../../state/session.svelte';
  import { spread, type Axis } from './axis';

  const { axis }: { axis: Axis } = $props();
  const view = useSession();
  const [WIDE, NARROW] = [230, 42];
  const verdicts = query('verdicts', () =>
    view.compactions.length ? { session: view.session } : null,
  );
  // The session list shows the verdicts once they are known.
  $effect(() => {
    if (verdicts.value) untrack(() => changes.lists++);
  });

  const isStrip = $derived(app.place.tab === 'compactions');
  const open = $derived(app.place.tab === 'compactions' ? view.compaction : null);
  const shown = $derived(
    view.compactions
      .map((marker, index) => ({ marker, index }))
      .filter(({ marker }) => axis.shows(marker.request)),
  );
  /** In a crowd each shrinks to a tick, so that every one can be clicked. */
  const gap = $derived(Math.min(NARROW, axis.width / shown.length));
  const pills = $derived.by(() => {
    const places = spread(
      shown.map(({ marker }) => axis.x(marker.request)),
      gap,
      axis.width,
    );
    return shown.map((pill, at) => {
      const x = places[at] ?? 0;
      const room = Math.min(x - (places[at - 1] ?? -Infinity), (places[at + 1] ?? Infinity) - x);
      return { ...pill, x, room };
    });
  });

  const others = $derived.by(() => {
    let taken = -Infinity;
    const lesser = view.timeline.markers.filter(
      ({ kind, request }) => kind !== 'compaction' && axis.shows(request),
    );
    // Events at one place stand in a column; in a crowd, only the first few are shown.
    let row = 0;
    return lesser.flatMap((marker) => {
      const x = axis.x(marker.request);
      [row, taken] = x - taken < 16 ? [row + 1, taken] : [0, x];
      return row < (isStrip ? 1 : 3)
        ? [{ marker, x, row, isNamed: lesser.length === 1 && x < axis.width - WIDE }]
        : [];
    });
  });

  function describe(
    { kind, before, after, time, trigger, detail }: Marker,
    verdict?: Verdict,
  ): string {
    const sizes = before !== null && `${tokens(before)} → ${after === null ? '…' : tokens(after)}`;
    const { name, meaning } = term(`event-${kind}`);
    return [
      dotted(name, trigger && t(`trigger-${trigger}`), time && view.when(time), sizes),
      verdict?.headline,
      verdict?.detail,
      detail && `“${detail.slice(0, 300)}”`,
      !verdict && meaning,
    ]
      .filter(Boolean)
      .join('\n');
  }
</script>

{#each pills as { marker, index, x, room } (index)}
  {const wide = $derived(room >= WIDE)}
  {const verdict = $derived(verdicts.value?.[index])}
  {const said = $derived(verdict && ofConclusion(verdict.conclusion))}
  <button
    class={['pill small', said?.tone, { clip: wide, tick: gap < NARROW }]}
    aria-label={gap < NARROW ? t('common-compaction', { n: index + 1 }) : undefined}
    style:width={gap < NARROW ? `${Math.max(1, gap - 1)}px` : undefined}
    aria-pressed={index === open}
    data-tip={describe(marker, verdict)}
    style:max-width={wide ? `${Math.min(room, axis.width) - 4}px` : undefined}
    style:left="{x}px"
    style:translate={wide && x > axis.width - WIDE / 2 ? '-90%' : '-50%'}
    onclick={() => view.showCompaction(index)}
  >
    {#if gap >= NARROW}{wide
        ? t('common-compaction', { n: index + 1 })
        : index +
          1}{#if said && said.tone !== 'neutral' && !wide}{said.symbol}{/if}{:else if gap > 20}{index +
        1}{/if}
    {#if wide && said}· {said.name}{/if}
  </button>
{/each}
{#each others as { marker, x, row, isNamed }, at (at)}
  <button
    class={['event', { named: isNamed }]}
    aria-label={term(`event-${marker.kind}`).name}
    data-tip={describe(marker)}
    style:left="{x}px"
    style:bottom="{4 + row * 18}px"
    onclick={() => view.scrubTo(marker.request)}
  >
    {EVENT_SYMBOLS[marker.kind]}
    {#if isNamed}{term(`event-${marker.kind}`).name}{/if}
  </button>
{/each}

<style>
  button {
    position: absolute;
    background: var(--raised);
    white-space: nowrap;
  }
  .pill {
    top: -19px;
    border-radius: 10px;
    padding: 1px 10px;
  }
  .pill.tick {
    height: 18px;
    padding-inline: 0;
    text-align: center;
  }
  .pill:where(.bad, .doubt, .good) {
    background: var(--fill);
    color: var(--ink);
  }
  .pill[aria-pressed='true'] {
    outline: 2px solid var(--accent);
    font-weight: 600;
  }
  .event {
    min-width: 16px;
    height: 16px;
    border-radius: 8px;
    translate: -8px;
    font-size: 10px;
    line-height: 16px;
    text-align: center;
  }
  .named {
    padding: 0 7px 0 4px;
  }
</style>
