<!-- The timeline: hover, zoom, and the scrubber that chooses the request. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Span } from '../../state/saved.svelte';
  import { app } from '../../lib/app.svelte';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { hue, term, EVENT_SYMBOLS } from '../../lib/terms';
  import { useSession } from '../../state/session.svelte';
  import Jumps from './Jumps.svelte';
  import Layers from './Layers.svelte';
  import Markers from './Markers.svelte';
  import Readout from './Readout.svelte';
  import { Axis, edges } from './axis';

  const view = useSession();
  /** Room for the sizes on the left, which are longest in Russian and Ukrainian. */
  const GUTTER = 58;
  /** The diff needs the room. */
  const strip = $derived(app.place.tab === 'compactions');
  let [width, height] = $state([800, 120]);
  const { saved } = view;
  let hovered = $state<number>();
  let dragging = $state(false);
  const positions = $derived(edges(view.timeline.times, saved.byClock));
  // Zoomed in on the end of a running session, it keeps to that end.
  let shownCount = untrack(() => view.count);
  $effect(() => {
    const [grown, span] = [view.count - shownCount, untrack(() => saved.span)];
    if (grown > 0 && span && span[1] >= shownCount) saved.span = [span[0] + grown, view.count];
    shownCount = view.count;
  });
  const axis = $derived(new Axis(positions, saved.span, width));
  const pixels = (requests: number[]): number[] => [
    ...new Set(
      requests
        .filter((request) => axis.shows(request))
        .map((request) => Math.round(axis.x(request))),
    ),
  ];

  function under(event: MouseEvent): number {
    return axis.requestAt(
      event.clientX - (event.currentTarget as Element).getBoundingClientRect().left,
    );
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    dragging = true;
    view.scrubTo(under(event));
  }

  function move(event: PointerEvent): void {
    hovered = under(event);
    if (dragging) view.scrubTo(hovered);
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    const sideways = event.shiftKey
      ? event.deltaX + event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
    if (sideways)
      saved.span = axis.panned(Math.sign(sideways) * Math.ceil((axis.end - axis.first) / 25));
    else if (event.deltaY) saved.span = axis.zoomed(event.deltaY < 0 ? 1.2 : 1 / 1.2, under(event));
  }

  function step(requests: number): void {
    view.scrubTo(view.request + requests, true);
    if (view.request < axis.first) saved.span = axis.panned(view.request - axis.first);
    if (view.request >= axis.end) saved.span = axis.panned(view.request - axis.end + 1);
  }

  const zoom = (factor: number): Span => (saved.span = axis.zoomed(factor, view.request));
  shortcuts({
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    'Shift+ArrowLeft': () => step(-10),
    'Shift+ArrowRight': () => step(10),
    Home: () => step(-view.count),
    End: () => step(view.count),
    '+': () => zoom(2),
    '=': () => zoom(2),
    '-': () => zoom(0.5),
    '0': () => (saved.span = null),
  });
</script>

{#if view.count}
  <section
    style:--gutter="{GUTTER}px"
    class={{ strip }}
    aria-label={t('timeline-title')}
    data-chart="timeline"
  >
    <div class="plot" bind:clientWidth={width} bind:clientHeight={height}>
      <!-- It reaches over the axes' labels, which a picture of it would otherwise cut off. -->
      <svg
        width={width + GUTTER + 6}
        height={height + 30}
        viewBox="{-GUTTER} -6 {width + GUTTER + 6} {height + 30}"
        aria-hidden="true"
      >
        <Layers
          timeline={view.timeline}
          {axis}
          {height}
          byClock={saved.byClock}
          labelled={!strip}
        />
        <path
          class="prompts"
          d={pixels(view.timeline.prompts.map(([request]) => request))
            .map((x) => `M${x} ${height + 2}v5`)
            .join('')}
        />
        <path
          class="compactions"
          d={pixels(view.compactions.map(({ request }) => request))
            .map((x) => `M${x} 0V${height}`)
            .join('')}
        />
      </svg>
      <!-- Outside the drawing, which is then not laid out again for each move. -->
      {#if hovered !== undefined && !dragging}
        <div class="hover" style:left="{axis.middle(hovered)}px"></div>
      {/if}
      {#if view.request >= axis.first && view.request < axis.end}
        <div class="scrubber" style:left="{axis.middle(view.request)}px"></div>
      {/if}
      <div
        class="surface"
        role="slider"
        tabindex="0"
        aria-label={t('timeline-slider')}
        aria-valuemin={1}
        aria-valuemax={view.count}
        aria-valuenow={view.request + 1}
        onpointerdown={press}
        onpointermove={move}
        onlostpointercapture={() => (dragging = false)}
        onpointerleave={() => (hovered = undefined)}
        ondblclick={() => (saved.span = null)}
        onwheel={wheel}
      ></div>
      {#if !strip}<Jumps {axis} />{/if}
      <Markers {axis} />
      {#if hovered !== undefined && !dragging}
        <Readout
          request={hovered}
          x={axis.middle(hovered)}
          flip={axis.middle(hovered) > width - 260}
        />
      {/if}
    </div>
    <div class="row below">
      <div class="row wrap small dim grow legend">
        {#each view.timeline.layers as [family] (family)}
          <span class="row" data-tip={term(`family-${family}`).meaning}>
            <span class="swatch" style:--hue={hue(family)}></span>{term(`family-${family}`).name}
          </span>
        {/each}
        <span class="row" data-tip={t('timeline-messages-tip')}>
          <i></i>{t('timeline-messages')}
        </span>
        {#each new Set(view.timeline.markers.map(({ kind }) => kind)) as kind (kind)}
          {const { name, meaning } = $derived(term(`event-${kind}`))}
          {#if kind !== 'compaction'}<span data-tip={meaning}>
              {EVENT_SYMBOLS[kind]}
              {name}
            </span>{/if}
        {/each}
      </div>
      <div class="row small dim tools">
        <button aria-pressed={!saved.byClock} onclick={() => (saved.byClock = false)}>
          {t('timeline-by-request')}
        </button>
        <button
          aria-pressed={saved.byClock}
          data-tip={t('timeline-by-time-tip')}
          onclick={() => (saved.byClock = true)}
        >
          {t('timeline-by-time')}
        </button>
        <button
          aria-label={t('timeline-zoom-out')}
          data-tip={t('timeline-zoom-out')}
          disabled={!saved.span}
          onclick={() => zoom(0.5)}
        >
          −
        </button>
        <button
          aria-label={t('timeline-zoom-in')}
          data-tip={t('timeline-zoom-in-tip')}
          onclick={() => zoom(2)}
        >
          +
        </button>
      </div>
    </div>
  </section>
{/if}

<style>
  section {
    position: relative;
    --plot: clamp(56px, 30vh - 145px, 190px);
    margin-top: -6px;
    padding: 20px 0 0 var(--gutter);
  }
  .plot {
    position: relative;
    height: var(--plot);
  }
  .strip {
    padding: 20px 0 6px;
  }
  .strip .plot {
    height: 26px;
  }
  .strip .below {
    display: none;
  }
  svg {
    position: absolute;
    top: -6px;
    left: calc(-1 * var(--gutter));
    pointer-events: none;
  }
  .surface {
    position: absolute;
    inset: 0 0 -10px;
    cursor: ew-resize;
    touch-action: none;
  }
  .prompts {
    stroke: var(--you);
    stroke-width: 2;
  }
  .compactions {
    stroke: var(--text);
    opacity: 0.8;
  }
  .hover,
  .scrubber {
    position: absolute;
    height: 100%;
  }
  .hover {
    width: 1px;
    background: color-mix(in srgb, var(--text) 35%, transparent);
  }
  .scrubber {
    width: 2px;
    margin-left: -1px;
    background: var(--accent);
  }
  .scrubber::after {
    content: '';
    position: absolute;
    inset: auto -5px -9px;
    height: 12px;
    border-radius: 50%;
    background: inherit;
  }
  .below {
    align-items: start;
    margin-top: 26px;
  }
  .tools {
    flex: none;
    gap: 2px;
  }
  .legend {
    gap: 0 11px;
  }
  .legend > span {
    gap: 4px;
  }

  .legend i {
    width: 2px;
    height: 8px;
    background: var(--you);
  }
  .tools button {
    border-radius: 5px;
    padding: 2px 8px;
  }
  .tools button:hover:enabled,
  .tools button[aria-pressed='true'] {
    background: var(--raised);
    color: var(--text);
  }
</style>
