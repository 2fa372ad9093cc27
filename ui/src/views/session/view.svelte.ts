/** What every view of the open session needs: its timeline, and the chosen request and compaction. */
import { createContext } from 'svelte';
import { app } from '../../lib/app.svelte';
import type { Marker, Moment, SessionKey, Timeline } from '../../lib/types';

class NoteChoices {
  unticked = $state.raw<string[]>([]);
  /** The note as the user rewrote it. */
  edited = $state<string>();
}

export class SessionView {
  readonly #timeline: () => Timeline;

  /** What the user chose on the Compactions tab. It outlives a visit to another. */
  diffView = $state<'words' | 'files' | 'memory'>('words');
  readonly note = new NoteChoices();

  constructor(
    readonly session: SessionKey,
    timeline: () => Timeline,
    /** The only requests that can be chosen, in a report. */
    private readonly stops?: number[],
  ) {
    this.#timeline = timeline;
  }

  get timeline(): Timeline {
    return this.#timeline();
  }

  /** Changes whenever an answer about this session may have. */
  get revision(): string {
    return `${app.revision} ${this.timeline.revision}`;
  }

  get count(): number {
    return this.timeline.tokens.length;
  }

  readonly compactions: Marker[] = $derived.by(() =>
    this.timeline.markers.filter(({ kind }) => kind === 'compaction'),
  );

  /** -1 in a session with no request yet. */
  get request(): number {
    return Math.min(app.place.request ?? Infinity, this.count - 1);
  }

  get moment(): Moment {
    return this.request < 0 ? 'now' : { request: this.request };
  }

  /** The compaction that the Compactions tab shows; -1 if there is none. */
  get compaction(): number {
    return Math.min(app.place.compaction ?? Infinity, this.compactions.length - 1);
  }

  /** The first compaction after the chosen request; -1 if there is none. */
  get nextCompaction(): number {
    return this.compactions.findIndex(({ request }) => request > this.request);
  }

  /** Where there are stops, a `step` goes at least to the next one. */
  scrubTo(wanted: number, step = false): void {
    const stops = this.stops?.filter(
      (stop) => !step || Math.sign(stop - this.request) === Math.sign(wanted - this.request),
    );
    const request = stops
      ? (stops.toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0] ?? this.request)
      : wanted;
    app.adjust({ request: request >= this.count - 1 ? null : Math.max(0, request) });
  }

  /** Also moves the scrubber to the first request after it. */
  showCompaction(compaction: number): void {
    const marker = this.compactions[compaction];
    if (marker)
      app.go({
        tab: 'compactions',
        compaction,
        request: marker.request >= this.count - 1 ? null : marker.request,
      });
  }

  openSubagent(session: SessionKey, tokens: number): void {
    const parents = [
      ...app.place.parents,
      { session: this.session, title: this.timeline.title, tokens },
    ];
    app.openSession(session, { parents, tab: 'context' });
  }
}

export const [useSession, provideSession] = createContext<SessionView>();
