import { changes } from './changes.svelte';
import { untrack } from 'svelte';
import type { Code, SessionKey } from './types';
import { ask, Failure, type Arguments, type Reply, type Request } from './backend';

export interface Query<Value> {
  /** The last answer. It stays while the next is on its way, so that nothing flickers. */
  readonly value: Value | undefined;
  readonly error: string | undefined;
  /** The kind of that error. */
  readonly code: Code | undefined;
  readonly loading: boolean;
}

interface Options<R extends Request> {
  /** Reads whatever else the answer depends on. */
  also?: () => unknown;
  /** For an answer that the user is looking over, and that must not change meanwhile. */
  once?: boolean;
  /** What it gives is asked in advance, so that its answer can be shown in the same frame. */
  likely?: () => Arguments<R> | null;
}

/**
 * Asks the backend whenever the arguments change, the session that they name, or what the user has
 * stored. Null asks nothing. One question is out at a time, and only the newest waits behind it, so
 * a scrub never queues up.
 */
export function query<R extends Request>(
  request: R,
  args: () => Arguments<R> | null,
  { also, once, likely }: Options<R> = {},
): Query<Reply<R>> {
  let value = $state.raw<Reply<R>>();
  let error = $state.raw<unknown>();
  let loading = $state(false);
  let waiting: Arguments<R> | null = null;
  let wanted = false;
  let seen: number | undefined;
  const changesOf = (asked: Arguments<R> | null): number =>
    once ? 0 : changes.of((asked as { session?: SessionKey } | null)?.session);
  const keyOf = (asked: Arguments<R> | null): string =>
    JSON.stringify([asked, changesOf(asked), also?.()]);
  const key = $derived(keyOf(args()));
  let ready: { key: string; answer: Reply<R> } | undefined;

  function askAhead(): void {
    const next = likely?.();
    if (!next) return;
    const key = keyOf(next);
    // A failure shows when the question is really asked.
    ask(request, next).then(
      (answer) => (ready = { key, answer }),
      () => undefined,
    );
  }

  async function drain(): Promise<void> {
    loading = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      const [start, count] = [Date.now(), changesOf(next)];
      try {
        const answer = await ask(request, next);
        if (wanted) [value, error] = [answer, undefined];
      } catch (cause) {
        if (wanted) [value, error] = [undefined, cause];
      }
      if (count > (seen ?? count)) changes.caughtUp(Date.now() - start);
      seen = count;
    }
    loading = false;
    if (wanted) askAhead();
  }

  $effect(() => {
    void key;
    untrack(() => {
      waiting = args();
      wanted = waiting !== null;
      if (!wanted) [value, error] = [undefined, undefined];
      else if (loading) return;
      else if (ready?.key !== key) void drain();
      else {
        [value, error, waiting] = [ready.answer, undefined, null];
        askAhead();
      }
    });
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error === undefined ? undefined : String(error);
    },
    get code() {
      return error instanceof Failure ? error.code : undefined;
    },
    get loading() {
      return loading;
    },
  };
}
