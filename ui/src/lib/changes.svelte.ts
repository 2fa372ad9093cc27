/** Counts what has changed behind the page. Each query follows the part that it is about. */
import type { SessionKey } from './types';

/** Following a session takes longer the larger it is, so each millisecond of it earns this much rest. */
const REST = 10;
/** No rest is taken until this much is owed, so a few new lines always show at once. */
const GRACE_MILLIS = 15_000;
const LONGEST_REST_MILLIS = 2000;

export class Changes {
  /** The settings, marks, reviews or memory files, on which any answer may depend. */
  stored = $state(0);
  /** The lists of sessions. */
  lists = $state(0);
  readonly #sessions = $state<Record<SessionKey, number>>({});

  readonly #resting: Record<SessionKey, boolean> = {};
  #restsUntil = 0;

  grew(session: SessionKey): void {
    const count = (): void => {
      this.#resting[session] = false;
      this.#sessions[session] = (this.#sessions[session] ?? 0) + 1;
    };
    if (this.#resting[session]) return;
    const owed = this.#restsUntil - Date.now() - GRACE_MILLIS;
    if (owed <= 0) return count();
    this.#resting[session] = true;
    setTimeout(count, owed);
  }

  /** An answer took this long to catch up with a change. */
  caughtUp(millis: number): void {
    const owed = Math.max(0, this.#restsUntil - Date.now()) + millis * REST;
    this.#restsUntil = Date.now() + Math.min(owed, GRACE_MILLIS + LONGEST_REST_MILLIS);
  }

  /** Differs whenever an answer about that session may. */
  of(session: SessionKey | undefined): number {
    return this.stored + (this.#sessions[session ?? ''] ?? 0);
  }
}

export const changes = new Changes();
