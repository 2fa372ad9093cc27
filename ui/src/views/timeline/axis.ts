/** Between requests and pixels, by request number or by the clock, at any zoom. */
import type { Span } from '../../state/saved.svelte';
import { scaleLinear, type ScaleLinear } from 'd3-scale';

/** A longer pause is drawn this long, or one night would flatten the rest. */
const LONGEST_PAUSE_SECONDS = 20 * 60;
const FEWEST_SHOWN = 6;

/** Where each request starts, and the last one ends. */
export function edges(times: number[], byClock: boolean): number[] {
  let position = 0;
  const ends = times.map((time, at) => {
    const pause = (times[at + 1] ?? time + 30) - time;
    return (position += byClock ? Math.min(Math.max(pause, 0.5), LONGEST_PAUSE_SECONDS) : 1);
  });
  return [0, ...ends];
}

export function isLongPause(times: number[], request: number): boolean {
  return (times[request + 1] ?? 0) - (times[request] ?? 0) > LONGEST_PAUSE_SECONDS;
}

export class Axis {
  readonly first: number;
  readonly end: number;
  readonly #scale: ScaleLinear<number, number>;

  constructor(
    private readonly edges: number[],
    span: Span,
    readonly width: number,
  ) {
    const count = edges.length - 1;
    this.end = Math.min(span?.[1] ?? count, count);
    this.first = Math.max(0, Math.min(span?.[0] ?? 0, this.end - 1));
    this.#scale = scaleLinear([edges[this.first] ?? 0, edges[this.end] ?? 1], [0, width]);
  }

  /** The left edge of a request. */
  x(request: number): number {
    return this.#scale(this.edges[Math.min(request, this.edges.length - 1)] ?? 0);
  }

  middle(request: number): number {
    return (this.x(request) + this.x(request + 1)) / 2;
  }

  shows(request: number): boolean {
    return request >= this.first && request <= this.end;
  }

  requestAt(x: number): number {
    let [low, high] = [this.first, this.end - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.x(middle) <= x) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The requests to draw: of those that share a pixel, the largest. */
  columns(sizes: number[]): number[] {
    const columns = new Map<number, number>();
    for (let request = this.first; request < this.end; request++) {
      const pixel = Math.floor(this.x(request));
      const rival = columns.get(pixel);
      if (rival === undefined || (sizes[request] ?? 0) > (sizes[rival] ?? 0))
        columns.set(pixel, request);
    }
    return [...columns.values()];
  }

  /** Zooms in by `factor`, keeping `anchor` where it is. */
  zoomed(factor: number, anchor: number): Span {
    const shown = this.end - this.first;
    const round = factor > 1 ? Math.floor : Math.ceil;
    const wanted = Math.max(FEWEST_SHOWN, round(shown / factor));
    return this.#fit(anchor - ((anchor - this.first) / shown) * wanted, wanted);
  }

  panned(requests: number): Span {
    return this.#fit(this.first + requests, this.end - this.first);
  }

  #fit(first: number, shown: number): Span {
    const count = this.edges.length - 1;
    if (shown >= count) return null;
    const start = Math.max(0, Math.min(Math.round(first), count - shown));
    return [start, start + shown];
  }
}

/** The size at the top of the chart. A window far above the peak is left off, or it would flatten it. */
export function ceiling(peak: number, window: number): number {
  return window <= peak * 2.2 ? Math.max(window, peak) : peak * 1.15;
}

/** The nearest places to `wanted`, which ascend, that are `gap` apart and between 0 and `width`. */
export function spread(wanted: number[], gap: number, width: number): number[] {
  let last = -gap;
  const pushed = wanted.map((x) => (last = Math.max(x, last + gap)));
  last = width + gap;
  return pushed
    .toReversed()
    .map((x) => (last = Math.min(x, last - gap)))
    .toReversed();
}
