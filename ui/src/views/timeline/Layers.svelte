<!-- The stacked area, with its grid and the two limit lines. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { area, curveStepAfter } from 'd3-shape';
  import { clock, date, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { hue } from '../../lib/terms';
  import type { Timeline } from '../../lib/types';
  import { ceiling, isLongPause, type Axis } from './axis';

  interface Props {
    timeline: Timeline;
    axis: Axis;
    height: number;
    byClock: boolean;
    labelled: boolean;
  }
  const { timeline, axis, height, byClock, labelled }: Props = $props();
  /** Half the width of a number on the axis. */
  const MARGIN = 14;
  const { limits, times } = $derived(timeline);
  const columns = $derived(axis.columns(timeline.tokens));
  const peak = $derived(timeline.tokens.reduce((most, size) => Math.max(most, size), 1));
  const top = $derived(labelled ? ceiling(peak, limits.window) : peak);
  const hasLine = $derived(labelled && limits.auto_compact_source !== 'unknown');
  const y = $derived(scaleLinear([0, top], [height, 0]));

  const layers = $derived.by(() => {
    const points = [...columns, columns.at(-1) ?? 0];
    let below = points.map(() => 0);
    return timeline.layers.map(([family, sizes]) => {
      const floor = below;
      const roof = (below = points.map((request, at) => (floor[at] ?? 0) + (sizes[request] ?? 0)));
      const shape = area<number>()
        .curve(curveStepAfter)
        .x((request, at) => (at === 0 ? 0 : axis.x(at === columns.length ? axis.end : request)))
        .y0((_, at) => y(floor[at] ?? 0))
        .y1((_, at) => y(roof[at] ?? 0));
      return { family, path: shape(points) };
    });
  });

  const ticks = $derived.by(() => {
    const count = Math.max(2, Math.floor(axis.width / 170));
    if (!byClock) {
      const numbers = scaleLinear([axis.first + 1, axis.end], [0, 1])
        .ticks(count)
        .filter(Number.isInteger);
      const clear = numbers.filter((n) => axis.x(n - 1) > 90);
      return [
        { x: 0, text: t('timeline-request', { n: axis.first + 1 }) },
        ...clear.map((n) => ({ x: axis.middle(n - 1), text: String(n) })),
      ];
    }
    const requests = [
      ...new Set(
        Array.from({ length: count }, (_, at) => axis.requestAt((at * axis.width) / count)),
      ),
    ];
    const moment = (at: number): number => (times[requests[at] ?? 0] ?? 0) * 1000;
    return requests.map((request, at) => {
      const newDay = at === 0 || date(moment(at)) !== date(moment(at - 1));
      return { x: axis.x(request), text: `${newDay ? date(moment(at)) : ''} ${clock(moment(at))}` };
    });
  });
  const band = (request: number): { x: number; width: number } => ({
    x: axis.x(request),
    width: axis.x(request + 1) - axis.x(request),
  });
</script>

{#each labelled ? y.ticks(2) : [] as level (level)}
  <line class="grid" x2={axis.width} y1={y(level)} y2={y(level)} />
  <text x="-8" y={y(level) + 4} text-anchor="end">{tokens(level)}</text>
{/each}
{#each layers as { family, path } (family)}
  <path
    d={path}
    shape-rendering="crispEdges"
    style:fill={hue(family)}
    opacity={family === 'unrecorded' ? 0.55 : 1}
  />
{/each}
{#each timeline.abandoned.filter((request) => request >= axis.first && request < axis.end) as request (request)}
  <rect class="veil" {...band(request)} {height} />
{/each}
{#each byClock ? columns.filter((request) => isLongPause(times, request)) : [] as request (request)}
  <rect class="veil" {...band(request)} {height} />
  <text x={axis.middle(request)} y={height - 4} text-anchor="middle">⋯</text>
{/each}
{#if hasLine && limits.auto_compact <= top}
  <line class="limit" x2={axis.width} y1={y(limits.auto_compact)} y2={y(limits.auto_compact)} />
  <text class="halo" x="4" y={y(limits.auto_compact) + (y(limits.auto_compact) < 14 ? 13 : -4)}>
    {t('timeline-limit', { size: tokens(Math.round(limits.auto_compact / 1000) * 1000) })}
  </text>
{:else if hasLine}
  <text class="halo" x="4" y="9">
    {t('timeline-limit', { size: tokens(limits.auto_compact) })} ↑
  </text>
{/if}
{#each ticks.filter(({ x }) => labelled && x < axis.width - (byClock ? 6 * MARGIN : MARGIN)) as tick (tick.x)}
  <text x={tick.x} y={height + 21} text-anchor={tick.x && !byClock ? 'middle' : 'start'}>
    {tick.text}
  </text>
{/each}

<style>
  text {
    fill: var(--dim);
    font-size: 11px;
  }
  .halo {
    paint-order: stroke;
    stroke: var(--page);
    stroke-width: 3px;
  }
  .grid {
    stroke: var(--line);
  }
  .limit {
    stroke: var(--dim);
    stroke-dasharray: 3 4;
  }
  .veil {
    fill: var(--page);
    opacity: 0.62;
    shape-rendering: crispEdges;
  }
</style>
