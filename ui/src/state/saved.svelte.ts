/** How the user left each session's views. It outlives a visit to another tab or session. */
import { Bookmark } from './bookmark.svelte';
import type { Place } from '../lib/place';
import type { Top } from '../lib/scroll';
import { SvelteMap } from 'svelte/reactivity';
import type { SessionKey, TextPage } from '../lib/types';
import type { Edit, NoteStyle } from './edit';
import { Zoom } from './zoom.svelte';
import { Messages } from './messages.svelte';

export type Colouring = 'kind' | 'age' | 'fate';

/** The first request that the timeline shows, and the one after the last. Null shows all. */
export type Span = [number, number] | null;

const SESSIONS_KEPT = 12;

class Talk {
  show = $state<'all' | 'spoken'>('all');
  find = $state('');
  /** By the message's index, which a change of `show` does not move. */
  top: Top | undefined;
  /** It keeps to its end as messages arrive. */
  following = false;
  /** The last link to a message that was followed. */
  link = '';

  constructor(readonly messages: Messages) {}
}

export class SavedView {
  /** The request that stands for none in the place. */
  opening: number | 'last' | undefined;
  /** To return to from a subagent. */
  place: Place | undefined;
  span = $state.raw<Span>(null);
  byClock = $state(false);
  readonly zoom = new Zoom();
  shape = $state<'map' | 'table'>('map');
  colouring = $state<Colouring>('kind');
  filter = $state('');
  /** The table's column, its direction, and its top row. */
  order = $state.raw<[number, number]>([4, -1]);
  tableTop: Top | undefined;
  diffView = $state<'words' | 'followed' | 'files' | 'memory'>('words');
  readonly edits = $state<Partial<Record<NoteStyle, Edit>>>({});
  /** All that has been fetched of each long text in the inspector, by its tile. */
  readonly inspected = new SvelteMap<string, TextPage | undefined>();
  readonly talk: Talk;
  readonly scrolled: Record<string, number> = {};
  readonly #bookmarks: Record<string, Bookmark> = {};

  constructor(session: SessionKey) {
    this.talk = new Talk(new Messages(session));
  }

  /** That of one compaction's diff. */
  bookmark(name: string): Bookmark {
    return (this.#bookmarks[name] ??= new Bookmark());
  }
}

let recent: [SessionKey, SavedView][] = [];

export function savedView(session: SessionKey): SavedView {
  const saved = recent.find(([key]) => key === session)?.[1] ?? new SavedView(session);
  recent = [
    ...recent.filter(([key]) => key !== session).slice(1 - SESSIONS_KEPT),
    [session, saved],
  ];
  return saved;
}
