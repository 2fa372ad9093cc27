/** The page's one way to what is behind it: the desktop app, `ctxscope serve`, or a report's data. */
import { worded } from './words';
import type { Code, Event, Fault, Requests } from './types';

export type Request = keyof Requests;
export type Arguments<R extends Request> = Requests[R][0];
export type Reply<R extends Request> = Requests[R][1];

/** `resumed` comes when events may have been missed, and `answered` after each request that succeeds. */
type News = Event | { name: 'resumed'; payload: null } | { name: 'answered'; payload: Request };

export interface Backend {
  /** Rejects with a `Failure`. */
  ask<R extends Request>(request: R, args: Arguments<R>): Promise<Reply<R>>;
  /** A browser's, the favourite first. */
  languages?: string[];
  listen?(handle: (news: News) => void): void;
  copy(text: Promise<string>): Promise<void>;
  /** Gives the path, if there is one to tell. */
  save(name: string, content: Blob): Promise<string | null>;
  /** Shows the system's dialog. What is picked arrives as an `opened` event. */
  choose?(transcript: boolean): void;
  /** The same dialog, for a folder that the page itself needs. */
  pickFolder?(): Promise<string | null>;
}

/** A fault that reads as its message. */
export class Failure extends Error {
  readonly code: Code;
  request: Request | undefined;

  constructor({ code, message }: Fault) {
    super(worded(message));
    this.code = code;
  }

  override toString(): string {
    return this.message;
  }
}

export let backend: Backend;
const listeners = new Set<(news: News) => void>();

/** Call it before anything is mounted. */
export function connect(chosen: Backend): void {
  backend = chosen;
  backend.listen?.((news) => spread(worded(news)));
}

function spread(news: News): void {
  listeners.forEach((listener) => listener(news));
}

export async function ask<R extends Request>(request: R, args: Arguments<R>): Promise<Reply<R>> {
  try {
    const reply = await backend.ask(request, args);
    spread({ name: 'answered', payload: request });
    return worded(reply);
  } catch (cause) {
    if (cause instanceof Failure) cause.request = request;
    throw cause;
  }
}

type Payloads = { [N in News as N['name']]: N['payload'] };

/** Returns a function that stops listening. */
export function on<N extends keyof Payloads>(
  name: N,
  handle: (payload: Payloads[N]) => void,
): () => void {
  const listener = (news: News): void => {
    if (news.name === name) handle(news.payload as Payloads[N]);
  };
  listeners.add(listener);
  return () => listeners.delete(listener);
}
