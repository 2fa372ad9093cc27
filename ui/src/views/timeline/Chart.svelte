<!-- The timeline: hover, zoom, and the scrubber that chooses the request. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { useSession } from '../session/view.svelte';
  import Layers from './Layers.svelte';
  import Markers from './Markers.svelte';
  import Readout from './Readout.svelte';
  import { Axis, edges, type Span } from './axis';

  const view = useSession();
  /** The diff needs the room. */
  const strip = $derived(app.place.tab === 'compactions');
  let [width, height] = $state([800, 120]);
  let byClock = $state(false);
  let span = $state.raw<Span>(null);
  let hovered = $state<number>();
  let dragging = $state(false);
  const positions = $derived(edges(view.timeline.times, byClock));
  const axis = $derived(new Axis(positions, span, width));
  const pixels = (requests: number[]): number[] => [
    ...new Set(
      requests
        .filter((request) => axis.shows(request))
        .map((request) => Math.round(axis.x(request))),
    ),
  ];

  function under(event: MouseEvent): number {
    const { left } = (event.currentTarget as Element).getBoundingClientRect();
    return axis.requestAt(event.clientX - left);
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
    if (sideways) span = axis.panned(Math.sign(sideways) * Math.ceil((axis.end - axis.first) / 25));
    else if (event.deltaY) span = axis.zoomed(event.deltaY < 0 ? 1.2 : 1 / 1.2, under(event));
  }

  function step(requests: number): void {
    view.scrubTo(view.request + requests, true);
    if (view.request < axis.first) span = axis.panned(view.request - axis.first);
    if (view.request >= axis.end) span = axis.panned(view.request - axis.end + 1);
  }

  const zoom = (factor: number): Span => (span = axis.zoomed(factor, view.request));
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
    '0': () => (span = null),
  });
</script>

{#if view.count}
  <section class={{ strip }} aria-label={t('Timeline')} data-chart="timeline">
    <div class="plot" bind:clientWidth={width} bind:clientHeight={height}>
      <svg {width} {height} aria-hidden="true">
        <Layers timeline={view.timeline} {axis} {height} {byClock} labelled={!strip} />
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
        {#if hovered !== undefined && !dragging}<path
            class="hover"
            d="M{axis.middle(hovered)} 0V{height}"
          />{/if}
        {#if view.request >= axis.first && view.request < axis.end}
          <g class="scrubber" transform="translate({axis.middle(view.request)})">
            <path d="M0 0V{height}" />
            <circle cy={height + 3} r="5" />
          </g>
        {/if}
      </svg>
      <div
        class="surface"
        role="slider"
        tabindex="0"
        aria-label={t('Request')}
        aria-valuemin={1}
        aria-valuemax={view.count}
        aria-valuenow={view.request + 1}
        onpointerdown={press}
        onpointermove={move}
        onlostpointercapture={() => (dragging = false)}
        onpointerleave={() => (hovered = undefined)}
        ondblclick={() => (span = null)}
        onwheel={wheel}
      ></div>
      <Markers {axis} />
      {#if hovered !== undefined && !dragging}
        <Readout
          timeline={view.timeline}
          request={hovered}
          x={axis.middle(hovered)}
          flip={axis.middle(hovered) > width - 260}
        />
      {/if}
    </div>
    <div class="row small dim tools">
      <span class="row legend" data-tip={t('Each tick under the chart is one of your prompts.')}>
        <i></i>{t('your prompts')}
      </span>
      <button aria-pressed={!byClock} onclick={() => (byClock = false)}>{t('Requests')}</button>
      <button
        aria-pressed={byClock}
        data-tip={t('Pauses over 20 minutes are shortened.')}
        onclick={() => (byClock = true)}
      >
        {t('Clock time')}
      </button>
      <button
        aria-label={t('Zoom out')}
        data-tip={t('Zoom out')}
        disabled={!span}
        onclick={() => zoom(0.5)}
      >
        −
      </button>
      <button
        aria-label={t('Zoom in')}
        data-tip={t('Zoom in, or turn the wheel over the chart')}
        onclick={() => zoom(2)}
      >
        +
      </button>
    </div>
  </section>
{/if}

<style>
  section {
    position: relative;
    margin-top: -6px;
    padding: 20px 0 26px 40px;
  }
  .plot {
    position: relative;
    height: clamp(60px, 30vh - 135px, 190px);
  }
  .strip {
    padding: 20px 0 6px;
  }
  .strip .plot {
    height: 26px;
  }
  .strip .tools {
    display: none;
  }
  svg {
    position: absolute;
    overflow: visible;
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
  .hover {
    stroke: var(--text);
    opacity: 0.35;
  }
  .scrubber {
    fill: var(--accent);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .tools {
    position: absolute;
    right: 0;
    bottom: -3px;
    background: var(--page);
    gap: 2px;
  }
  .tools span {
    gap: 5px;
    margin-right: 12px;
  }
  @media (max-width: 1180px) {
    .tools .legend {
      display: none;
    }
  }
  .tools i {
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
