/** The session list's filter, order and headings. */
import { period } from '../../lib/format';
import type { SessionSummary } from '../../lib/types';

export type Order = 'recent' | 'peak' | 'compactions' | 'title';
export type Entry = { heading: string } | { session: SessionSummary };

const COMPARE: Record<Order, (a: SessionSummary, b: SessionSummary) => number> = {
  recent: (a, b) => (b.ended ?? 0) - (a.ended ?? 0),
  peak: (a, b) => b.peak - a.peak,
  compactions: (a, b) => b.compactions - a.compactions,
  title: (a, b) => a.title.localeCompare(b.title),
};

export function arrange(
  sessions: SessionSummary[],
  filter: string,
  order: Order,
  agents: Record<string, string>,
  now = Date.now(),
): Entry[] {
  const words = filter.toLowerCase().split(/\s+/);
  const matches = ({ title, branch, id, agent }: SessionSummary): boolean =>
    words.every((word) =>
      `${title} ${branch ?? ''} ${id} ${agents[agent] ?? ''}`.toLowerCase().includes(word),
    );
  const entries: Entry[] = [];
  let heading = '';
  for (const session of sessions.filter(matches).sort(COMPARE[order])) {
    const its = order === 'recent' ? period(session.ended, now) : '';
    if (its !== heading) entries.push({ heading: (heading = its) });
    entries.push({ session });
  }
  return entries;
}
