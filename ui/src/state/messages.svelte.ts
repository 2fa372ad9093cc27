import { SvelteMap } from 'svelte/reactivity';
import { app } from '../lib/app.svelte';
import { ask } from '../lib/backend';
import type { Message, SessionKey, TextPage } from '../lib/types';

/** Fetches the messages that rows ask for, together, and keeps them. */
export class Messages {
  readonly #known = new SvelteMap<number, Message>();
  /** The whole of what has been fetched of each long message. */
  readonly opened = new SvelteMap<number, TextPage | undefined>();
  #asked: Record<number, boolean> = {};
  #revision = 0;
  #batch: number[] = [];

  constructor(private readonly session: SessionKey) {}

  get loaded(): number {
    return this.#known.size;
  }

  /** After the file has changed, a row keeps its old message until the new one arrives. */
  get(index: number, revision: number): Message | undefined {
    if (revision !== this.#revision) [this.#revision, this.#asked] = [revision, {}];
    if (!this.#asked[index]) {
      this.#asked[index] = true;
      if (this.#batch.push(index) === 1) queueMicrotask(() => void app.attempt(this.#fetch()));
    }
    return this.#known.get(index);
  }

  async #fetch(): Promise<void> {
    const indexes = this.#batch;
    this.#batch = [];
    for (const message of await ask('messages', { session: this.session, indexes })) {
      this.#known.set(message.index, message);
    }
  }
}
