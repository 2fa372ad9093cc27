/** The overview's sessions, and their places on a date axis. */
import type { SessionSummary, Standing } from '../../lib/types';

export type Row = Standing & { session: SessionSummary };

/** For each span, in order of its start, the first lane that is free by then. Past `most` lanes,
 * the one that has been free the longest. */
export function lanesOf(spans: [number, number][], most: number): number[] {
  const ends: number[] = [];
  return spans.map(([start, end]) => {
    const free = ends.findIndex((taken) => taken < start);
    const lane =
      free >= 0 ? free : ends.length < most ? ends.length : ends.indexOf(Math.min(...ends));
    ends[lane] = Math.max(end, ends[lane] ?? 0);
    return lane;
  });
}
