/** What every view of the open session needs: its timeline, and the chosen request and compaction. */
import { createContext, untrack } from 'svelte';
import { app } from '../lib/app.svelte';
import { clock, date } from '../lib/format';
import { live } from '../lib/live.svelte';
import { savedView, type SavedView } from './saved.svelte';
import type { Marker, Moment, SessionKey, Timeline } from '../lib/types';

const peakAt = (sizes: number[]): number =>
  sizes.reduce((peak, size, at) => (size > (sizes[peak] ?? 0) ? at : peak), 0);

export class SessionView {
  readonly #timeline: () => Timeline;

  readonly saved: SavedView;
  /** How far the last move of the scrubber went, if it was a step by key. */
  #stride = 0;

  constructor(
    readonly session: SessionKey,
    timeline: () => Timeline,
    /** The only requests that can be chosen, in a report. */
    private readonly stops?: number[],
  ) {
    this.#timeline = timeline;
    this.saved = savedView(session);
    const { ended, tokens } = untrack(timeline);
    const peak = peakAt(tokens);
    this.saved.opening ??= live.isRunning(ended) || peak >= tokens.length - 1 ? 'last' : peak;
  }

  get timeline(): Timeline {
    return this.#timeline();
  }

  /** A report has neither that nor the text of any item. */
  get hasConversation(): boolean {
    return !this.stops;
  }

  get count(): number {
    return this.timeline.tokens.length;
  }

  /** The largest request. */
  readonly peak: number = $derived.by(() => peakAt(this.timeline.tokens));

  readonly compactions: Marker[] = $derived.by(() =>
    this.timeline.markers.filter(({ kind }) => kind === 'compaction'),
  );

  /** -1 in a session with no request yet. */
  get request(): number {
    const wanted = app.place.request ?? this.saved.opening ?? 'last';
    return Math.min(wanted === 'last' ? Infinity : wanted, this.count - 1);
  }

  get moment(): Moment {
    return this.request < 0 ? 'now' : { request: this.request };
  }

  /** Where one more step like the last would lead. */
  get nextMoment(): Moment | null {
    const request = this.request + this.#stride;
    return this.#stride && request >= 0 && request < this.count ? { request } : null;
  }

  /** The compaction that the Compactions tab shows; -1 if there is none. */
  get compaction(): number {
    return Math.min(app.place.compaction ?? Infinity, this.compactions.length - 1);
  }

  /** The first compaction after the chosen request; -1 if there is none. */
  get nextCompaction(): number {
    return this.compactions.findIndex(({ request }) => request > this.request);
  }

  /** The time of day, with the date in a session of several days. */
  when(time: number): string {
    const [first = 0, last = 0] = [this.timeline.times[0], this.timeline.times.at(-1)];
    return date(first * 1000) === date(last * 1000) ? clock(time) : `${date(time)} ${clock(time)}`;
  }

  /** Where there are stops, a `step` goes at least to the next one. */
  scrubTo(wanted: number, step = false): void {
    const stops = this.stops?.filter(
      (stop) => !step || Math.sign(stop - this.request) === Math.sign(wanted - this.request),
    );
    const request = stops
      ? (stops.toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0] ?? this.request)
      : wanted;
    this.#stride = step ? request - this.request : 0;
    app.adjust({ request: request >= this.count - 1 ? 'last' : Math.max(0, request) });
  }

  /** Also moves the scrubber to the first request after it. */
  showCompaction(compaction: number): void {
    const marker = this.compactions[compaction];
    if (marker)
      app.go({
        tab: 'compactions',
        compaction,
        request: marker.request >= this.count - 1 ? 'last' : marker.request,
      });
  }

  openSubagent(session: SessionKey, tokens: number): void {
    const parents = [
      ...app.place.parents,
      { session: this.session, title: this.timeline.title, tokens },
    ];
    this.saved.place = app.place;
    app.openSession(session, { parents, tab: 'context' });
  }
}

export const [useSession, provideSession] = createContext<SessionView>();
