/** Has the compactions of the sessions that the list shows judged, one session at a time. */
import { changes } from './changes.svelte';
import { ask } from './backend';
import type { SessionSummary } from './types';

/** What the user opened comes first. */
const WAIT_MILLIS = 600;

const waiting = new Set<SessionSummary>();
/** By key and revision. A session that fails is not tried again and again. */
const tried = new Set<string>();
let isBusy = false;

/** Returns a function that withdraws the wish. */
export function wantJudged(session: SessionSummary): () => void {
  if (session.compactions && !session.conclusion) waiting.add(session);
  if (!isBusy && waiting.size) void work();
  return () => waiting.delete(session);
}

async function work(): Promise<void> {
  isBusy = true;
  await new Promise((done) => setTimeout(done, WAIT_MILLIS));
  const known = tried.size;
  for (const session of waiting) {
    waiting.delete(session);
    const name = `${session.key} ${session.revision}`;
    if (tried.has(name)) continue;
    tried.add(name);
    await ask('judge', { session: session.key }).catch(() => null);
  }
  isBusy = false;
  if (tried.size > known) changes.lists++;
}
