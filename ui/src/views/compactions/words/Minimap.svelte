<!-- The whole conversation as a strip: each message in the colour of its fate, and what is in view. -->
<script lang="ts">
  import { t } from '../../../lib/words';
  import type { VListHandle } from 'virtua/svelte';
  import { sum } from '../../../lib/format';
  import { useReading } from './reading.svelte';
  import type { Row } from './rows';

  const { list, moves }: { list: VListHandle | undefined; moves: number } = $props();
  const reading = useReading();
  const LINE = 70;
  let height = $state(0);

  /** About as many lines as it takes. A plan is held down, so that short messages still show. */
  function weight(row: Row): number {
    if (row.kind !== 'message') return row.kind === 'fold' ? 1.5 : 4;
    const length = sum(row.message.pieces, ([piece, text]) =>
      piece === 'paste' ? LINE : text.length,
    );
    return 2 + Math.min(30, length / LINE);
  }
  const bands = $derived.by(() => {
    const scale = height / sum(reading.rows, weight);
    const { alarmed } = reading;
    let end = 0;
    return reading.rows.map((row) => ({
      top: end,
      size: -end + (end += weight(row) * scale),
      tone:
        row.kind === 'message'
          ? reading.toneOf(row.message)
          : row.kind === 'quoted'
            ? 'bad'
            : 'work',
      alarm:
        row.kind === 'message'
          ? alarmed.has(row.message.index)
          : row.kind === 'quoted' && alarmed.has(row.index),
    }));
  });

  function level(offset: number): number {
    const at = list?.findItemIndex(offset) ?? 0;
    const [band, into] = [
      bands[at],
      (offset - (list?.getItemOffset(at) ?? 0)) / (list?.getItemSize(at) || 1),
    ];
    return band ? band.top + band.size * Math.min(1, into) : 0;
  }
  const [top, bottom] = $derived.by(() => {
    void moves;
    const offset = list?.getScrollOffset() ?? 0;
    return [level(offset), level(offset + (list?.getViewportSize() ?? 0))];
  });

  function drag(event: PointerEvent): void {
    if (event.buttons !== 1 || !list) return;
    const strip = event.currentTarget as Element;
    strip.setPointerCapture(event.pointerId);
    const y = event.clientY - strip.getBoundingClientRect().top;
    const at = Math.max(
      0,
      bands.findLastIndex((band) => band.top <= y),
    );
    const into = (y - (bands[at]?.top ?? 0)) / (bands[at]?.size || 1);
    list.scrollToIndex(at, { offset: into * list.getItemSize(at) - list.getViewportSize() / 3 });
  }
</script>

<div
  class="minimap"
  aria-hidden="true"
  data-tip={t('compaction-strip-tip')}
  bind:clientHeight={height}
  onpointerdown={drag}
  onpointermove={drag}
>
  <svg>
    {#each bands as { top, size, tone, alarm }, at (at)}
      <rect
        class={tone}
        x="2"
        y={top}
        width="10"
        height={Math.max(1, size - Math.min(2, size / 4))}
        rx={size > 6 ? 2 : 0}
      />
      {#if alarm}<circle class="bad" cx="17" cy={top + Math.min(8, size / 2)} r="2.5" />{/if}
    {/each}
    <rect class="frame" x="0.5" y={top} width="13" height={Math.max(4, bottom - top - 1)} rx="3" />
  </svg>
</div>

<style>
  .minimap {
    grid-column: 1;
    cursor: pointer;
    touch-action: none;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  rect,
  circle {
    fill: var(--hue);
  }
  .work {
    fill: var(--raised);
  }
  .frame {
    fill: none;
    stroke: var(--dim);
  }
</style>
