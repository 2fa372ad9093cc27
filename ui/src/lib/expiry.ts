/** When an agent will delete a session. */
import { DAY } from './format';
import type { SessionSummary } from './types';

export const daysLeft = (expires: number, now = Date.now()): number =>
  Math.max(0, Math.ceil((expires - now) / DAY));

/** The client will delete it within a week, and there is no copy. */
export const goesSoon = ({ expires, kept }: SessionSummary, now = Date.now()): boolean =>
  !kept && expires !== null && daysLeft(expires, now) <= 7;
