/** Where the user is in one compaction's diff. */
import { SvelteSet } from 'svelte/reactivity';
import type { Top } from '../lib/scroll';
import { Zoom } from './zoom.svelte';

/** Something to choose: a place in one of the lists of `Words`. */
export interface Spot {
  list: 'findings' | 'instructions' | 'inventions';
  at: number;
}

/** `from` is the side that was clicked, which stays where it is. */
export type Choice = (Spot & { from?: 'before' | 'after' }) | undefined;

export class Bookmark {
  choice = $state.raw<Choice>();
  /** The last choice that was brought into view. Null before the diff's first showing. */
  revealed: Choice | null = null;
  readonly unfolded = new SvelteSet<string>();
  readonly zoom = new Zoom();
  top: Top | undefined;
  readonly scrolled: Record<string, number> = {};
}
