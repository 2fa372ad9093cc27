/** How each project's overview was left, for Back. */
import type { Top } from '../../lib/scroll';
import type { SessionKey } from '../../lib/types';

/** One side of a comparison. Requests count from 1. */
export class Chosen {
  session = $state<SessionKey>();
  request = $state(1);
}

export class SavedView {
  readonly scrolled: Record<string, number> = {};
  /** The table of sessions. */
  column = $state(0);
  direction = $state(-1);
  top: Top | undefined;
  readonly sides = [new Chosen(), new Chosen()] as const;
}

const all: Record<string, SavedView> = {};

export const savedView = (project: string): SavedView => (all[project] ??= new SavedView());
