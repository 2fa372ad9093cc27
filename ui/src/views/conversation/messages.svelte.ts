import { SvelteMap } from 'svelte/reactivity';
import { app } from '../../lib/app.svelte';
import { ask } from '../../lib/backend';
import type { Message, SessionRef } from '../../lib/types';

/** Fetches the messages that rows ask for, together, and keeps them. */
export class Messages {
  readonly #known = new SvelteMap<number, Message>();
  readonly #asked: Record<number, boolean> = {};
  #batch: number[] = [];

  constructor(private readonly session: SessionRef) {}

  get(index: number): Message | undefined {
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
