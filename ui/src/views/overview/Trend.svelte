<!-- One bar for each session, in order of time. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { date, dotted, titleOf } from '../../lib/format';
  import { t } from '../../lib/words';
  import type { SessionSummary } from '../../lib/types';
  import type { Row } from './rows';

  interface Props {
    title: string;
    rows: Row[];
    /** Null where it is not known. */
    size: (row: Row) => number | null;
    format: (size: number) => string;
    hue: string;
  }
  interface Point {
    session: SessionSummary;
    size: number;
  }
  const { title, rows, size, format, hue }: Props = $props();
  const points = $derived(
    rows
      .map((row) => ({ session: row.session, size: size(row) ?? 0 }))
      .filter((point) => point.size > 0),
  );
  /** Fewer show no trend. */
  const FEWEST_BARS = 3;
  const MOST_BARS = 80;
  /** Where there are more sessions than bars, each bar is the largest of its run. */
  const bars = $derived.by(() => {
    const run = Math.ceil(points.length / MOST_BARS);
    const starts = points.flatMap((_, at) => (at % run ? [] : [at]));
    return starts.map((at) =>
      points.slice(at, at + run).reduce((a, b) => (b.size > a.size ? b : a)),
    );
  });
  const most = $derived(Math.max(...bars.map((point) => point.size)));
  const day = (point: Point | undefined): string =>
    point?.session.started ? date(point.session.started) : '';
  const describe = (point: Point): string =>
    `${titleOf(point.session)}\n${dotted(day(point), format(point.size))}`;
</script>

{#if points.length >= FEWEST_BARS}<section class="card stack tight">
    <h2 class="clip">{title}</h2>

    <p class="dim small clip">
      {t('overview-latest', {
        latest: format(points.at(-1)?.size ?? 0),
        most: format(most),
      })}
    </p>
    <div class="plot" style:--hue={hue}>
      {#each bars as point (point.session.key)}
        <button
          tabindex={bars.length > 30 ? -1 : 0}
          style:height="{(point.size / most) * 100}%"
          aria-label={describe(point)}
          data-tip={describe(point)}
          onclick={() => app.openSession(point.session.key, { tab: 'context' })}
        ></button>
      {/each}
    </div>
    <p class="row dim small"><span class="grow">{day(points[0])}</span>{day(points.at(-1))}</p>
  </section>{/if}

<style>
  .plot {
    display: flex;
    align-items: end;
    justify-content: space-around;
    gap: 1px;
    height: 76px;
    margin-top: 4px;
    border-bottom: 1px solid var(--line);
  }
  button {
    flex: 1;
    max-width: 36px;
    min-height: 2px;
    border-radius: 3px 3px 0 0;
    background: var(--hue);
  }
  button:hover {
    background: var(--accent);
  }
</style>
