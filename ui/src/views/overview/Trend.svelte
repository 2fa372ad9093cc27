<!-- One bar for each session, in order of time. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { app } from '../../lib/app.svelte';
  import { date, dotted, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import type { SessionSummary } from '../../lib/types';

  interface Point {
    session: SessionSummary;
    size: number;
    marked: boolean;
  }
  const { title, note, points }: { title: string; note: string; points: Point[] } = $props();
  const MOST_BARS = 160;
  /** Where there are more sessions than bars, each bar is the largest of its run. */
  const bars = $derived.by(() => {
    const run = Math.ceil(points.length / MOST_BARS);
    const starts = points.flatMap((_, at) => (at % run ? [] : [at]));
    return starts.map((at) =>
      points.slice(at, at + run).reduce((a, b) => (b.size > a.size ? b : a)),
    );
  });
  const y = $derived(
    scaleLinear([0, Math.max(1, ...bars.map(({ size }) => size))], [0, 100]).nice(2),
  );
  const day = (point: Point | undefined): string =>
    point?.session.started ? date(point.session.started) : '';
  const describe = (point: Point): string =>
    `${point.session.title}\n${dotted(day(point), tokens(point.size), point.session.compactions && t('{n} {n|compaction|compactions}', { n: point.session.compactions }))}`;
</script>

<section class="card stack tight">
  <h2>{title}</h2>
  <p class="dim small">{note}</p>
  <div class="plot">
    {#each y.ticks(2) as level (level)}<span class="level dim small" style:bottom="{y(level)}%">
        {tokens(level)}
      </span>{/each}
    {#each bars as point (point.session.key)}
      <button
        class={{ marked: point.marked }}
        tabindex={bars.length > 30 ? -1 : 0}
        style:height="{y(point.size)}%"
        aria-label={describe(point)}
        data-tip={describe(point)}
        onclick={() => app.openSession(point.session.key, { tab: 'context' })}
      >
        {bars.length <= 30 && point.marked ? point.session.compactions : ''}
      </button>
    {/each}
  </div>
  <p class="row dim small days"><span class="grow">{day(points[0])}</span>{day(points.at(-1))}</p>
</section>

<style>
  .plot {
    position: relative;
    display: flex;
    align-items: end;
    justify-content: space-between;
    gap: 1px;
    height: 120px;
    margin: 12px 0 0 40px;
    border-bottom: 1px solid var(--line);
  }
  .level {
    position: absolute;
    right: calc(100% + 8px);
    translate: 0 50%;
  }
  button {
    flex: 1;
    max-width: 44px;
    overflow: hidden;
    border-radius: 3px 3px 0 0;
    background: var(--setup);
    color: var(--on-hue);
    font-size: 11px;
    text-align: center;
  }
  button.marked {
    background: var(--commands);
  }
  button:hover {
    background: var(--accent);
  }
  .days {
    margin-left: 40px;
  }
</style>
