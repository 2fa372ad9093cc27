/** What the backend's watching of files means for the page. */
import { changes } from './changes.svelte';
import { app } from './app.svelte';
import { ask, on } from './backend';
import { t } from './words';
import type { Place } from './place';

/** A session counts as running for this long after its last message. */
const RUNNING_MILLIS = 3 * 60_000;
/** The lists follow a running session no more often than this. */
const LIST_MILLIS = 1000;
/** The search index is built once the first screen has had the machine to itself. */
const INDEX_AFTER_MILLIS = 4000;
/** It and the kept copies follow running sessions this often. */
const INDEX_AGAIN_MILLIS = 120_000;
const TICK_MILLIS = 30_000;

class Live {
  polling = $state(false);

  /** Files indexed for search, and how many there are to index. */
  indexing = $state.raw<[number, number]>([0, 0]);
  #now = $state(Date.now());

  isRunning(ended: number | null): boolean {
    return !app.place.isSample && ended !== null && this.#now - ended < RUNNING_MILLIS;
  }

  /** Returns a function that stops it. */
  start(): () => void {
    void ask('polling', {}).then((polling) => (this.polling = polling));
    let listTimer = 0;
    const clock = setInterval(() => (this.#now = Date.now()), TICK_MILLIS);
    const index = (): void => {
      indexLater = 0;
      void app.attempt(ask('index', {}));
    };
    let indexLater = window.setTimeout(index, INDEX_AFTER_MILLIS);
    const stops = [
      on('polling', (polling) => (this.polling = polling)),
      on('indexing', (counts) => {
        this.indexing = counts;
        if (!counts[1]) changes.lists++;
      }),
      on('alert', ({ session, title, text, leads_to }) => {
        const place: Partial<Place> =
          leads_to === 'what-now' ? { tab: 'now' } : { tab: 'compactions', ...leads_to };
        const scope =
          app.place.session === session
            ? app.place.scope
            : { kind: 'transcript' as const, path: session };
        const go = (): void => app.openSession(session, { scope, ...place });
        app.tell(`${title}: ${text}`, 'doubt', {
          name: leads_to === 'what-now' ? t('now-title') : t('common-show'),
          go,
        });
      }),
      on('reviewed', () => changes.stored++),
      on('stored', () => void app.loadSettings()),
      on('resumed', () => void app.loadSettings().then(() => changes.stored++)),
      on('changed', ({ sessions, memory }) => {
        sessions.forEach((session) => changes.grew(session));
        if (memory) changes.stored++;
        indexLater ||= window.setTimeout(index, INDEX_AGAIN_MILLIS);
        listTimer ||= window.setTimeout(() => {
          listTimer = 0;
          changes.lists++;
        }, LIST_MILLIS);
      }),
      () => clearInterval(clock),
      () => clearTimeout(indexLater),
    ];
    return () => stops.forEach((stop) => stop());
  }
}

export const live = new Live();
