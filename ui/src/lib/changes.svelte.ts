/** Counts what has changed behind the page. Each query follows the part that it is about. */
import type { SessionKey } from './types';

class Changes {
  /** The settings, marks, reviews or memory files, on which any answer may depend. */
  stored = $state(0);
  /** The lists of sessions. */
  lists = $state(0);
  readonly #sessions = $state<Record<SessionKey, number>>({});

  grew(session: SessionKey): void {
    this.#sessions[session] = (this.#sessions[session] ?? 0) + 1;
  }

  /** Differs whenever an answer about that session may. */
  of(session: SessionKey | undefined): number {
    return this.stored + (this.#sessions[session ?? ''] ?? 0);
  }
}

export const changes = new Changes();
