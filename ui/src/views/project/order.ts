/** The session list's filter, order and headings. */
import { DAY, period } from '../../lib/format';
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
  now = Date.now(),
): Entry[] {
  const words = filter.toLowerCase().split(/\s+/);
  const matches = ({ title, branch, id }: SessionSummary): boolean =>
    words.every((word) => `${title} ${branch ?? ''} ${id}`.toLowerCase().includes(word));
  const entries: Entry[] = [];
  let heading = '';
  for (const session of sessions.filter(matches).sort(COMPARE[order])) {
    const its = order === 'recent' ? period(session.ended, now) : '';
    if (its !== heading) entries.push({ heading: (heading = its) });
    entries.push({ session });
  }
  return entries;
}

export const daysLeft = (expires: number, now = Date.now()): number =>
  Math.max(0, Math.ceil((expires - now) / DAY));

/** The client will delete it within a week, and there is no copy. */
export const goesSoon = ({ expires, kept }: SessionSummary, now = Date.now()): boolean =>
  !kept && expires !== null && daysLeft(expires, now) <= 7;
