/** Numbers, times and paths as people say them. */
import { region, t } from './words';

const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export function tokens(count: number): string {
  if (count < 1000) return String(Math.round(count));
  if (count >= 999_500) return t('size-millions', { n: +(count / 1e6).toFixed(1) });
  return t('size-thousands', { n: +(count / 1000).toFixed(count < 99_950 ? 1 : 0) });
}

/** The same with its noun, whose ending follows the number only while that is written out. */
export const tokenCount = (count: number): string =>
  t('common-tokens', { size: tokens(count), n: Math.min(Math.round(count), 1000) });

export function peakOf({ peak, estimated }: { peak: number; estimated: boolean }): string {
  return (estimated ? '≈' : '') + tokens(peak);
}

export function percent(part: number, whole: number): string {
  const share = whole ? (part / whole) * 100 : 0;
  return share > 0 && share < 1 ? '<1%' : `${Math.round(share)}%`;
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes a hundred times as long as using it. */
function formatted(time: number, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([region(), options]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(region(), options);
  formats.set(key, format);
  return format.format(time);
}

export function clock(time: number): string {
  return formatted(time, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}

export function date(time: number, now = Date.now()): string {
  const year = new Date(time).getFullYear() === new Date(now).getFullYear() ? undefined : 'numeric';
  return formatted(time, { day: 'numeric', month: 'short', year });
}

function daysAgo(time: number, now: number): number {
  const midnight = (moment: number): number => new Date(moment).setHours(0, 0, 0, 0);
  return Math.round((midnight(now) - midnight(time)) / DAY);
}

/** The time for today and yesterday, else the date. */
export function when(time: number | null, now = Date.now()): string {
  if (time === null) return '';
  return daysAgo(time, now) <= 1 ? clock(time) : date(time, now);
}

/** The heading that a list puts a moment under. */
export function period(time: number | null, now = Date.now()): string {
  if (time === null) return t('common-undated');
  const days = daysAgo(time, now);
  if (days <= 0) return t('common-today');
  if (days === 1) return t('common-yesterday');
  if (days < 7) return t('common-last-week');
  return month(time);
}

export const month = (time: number): string => formatted(time, { month: 'long', year: 'numeric' });

export function duration(millis: number): string {
  const minutes = Math.max(1, Math.round(millis / MINUTE));
  if (minutes < 60) return t('common-minutes', { m: minutes });
  if (millis < 2 * DAY) return t('common-hours', { h: Math.floor(minutes / 60), m: minutes % 60 });
  return t('common-days', { n: Math.round(millis / DAY) });
}

export const titleOf = ({ title }: { title: string }): string => title || t('common-untitled');

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** All but a path's file name, and that name. Of any other text, all of it and nothing. */
export function splitPath(text: string): [string, string] {
  const [, start = text, name = ''] =
    /^((?:\S+: )?[^\s|&;]*[\\/](?:[^|&;]*[\\/])?)([^\\/|&;]+)$/.exec(text) ?? [];
  return [start, name];
}

export function dollars(amount: number | null | undefined, digits = 2): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return typeof amount === 'number' ? `$${amount.toLocaleString(region(), options)}` : '–';
}

export function homePath(path: string): string {
  return path.replace(/^(\/home|\/Users|[A-Z]:\\Users)[\\/][^\\/]+/, '~');
}

/** Shortens each of these paths, unless another of them would then read the same. */
export function distinctPaths(paths: string[]): (path: string) => string {
  const counts = new Map<string, number>();
  for (const short of paths.map(homePath)) counts.set(short, (counts.get(short) ?? 0) + 1);
  return (path) => (counts.get(homePath(path)) === 1 ? homePath(path) : path);
}

/** Joins the parts that are there. */
export function dotted(...parts: (string | false | 0 | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function sum<Item>(items: readonly Item[], size: (item: Item) => number): number {
  return items.reduce((total, item) => total + size(item), 0);
}

/** Nothing for the usual Git branch, which tells no session from another. */
export function ownBranch(branch: string | null): string | null {
  return branch && !['main', 'master', 'HEAD'].includes(branch) ? branch : null;
}
