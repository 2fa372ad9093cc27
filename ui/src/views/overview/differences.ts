/** What two windows hold of each thing, the largest difference first. */
import { t } from '../../lib/words';
import type { Category, Family, Tile } from '../../lib/types';

export interface Difference {
  name: string;
  family: Family;
  /** Null where the session file does not record it. */
  sizes: [number | null, number | null];
}

/** Whether a window lacks this kind of start-up item only because its agent does not write it down. */
function hides(tiles: Tile[], { family, category }: Tile): boolean {
  const has = (kind: Category): boolean => tiles.some((tile) => tile.category === kind);
  return (
    (family === 'setup' || family === 'memory') &&
    has('unrecorded') &&
    !has(category) &&
    (category === 'tool-schema' || !has('system'))
  );
}

/** Start-up items are compared one by one, since those are what a user trims; the rest by kind. */
export function differences(windows: [Tile[], Tile[]]): Difference[] {
  const rows = new Map<string, Difference>();

  for (const side of [0, 1] as const) {
    for (const tile of windows[side]) {
      const { family, category, label, group, tokens } = tile;
      const own = family === 'memory' || family === 'unrecorded' || category === 'listing';
      const name = own
        ? (group ?? label)
        : category !== 'tool-schema'
          ? t(`category-${category}`)
          : group
            ? t('overview-tools-of', { name: group })
            : t('overview-own-tools');
      const row = rows.get(`${family} ${name}`) ?? {
        name,
        family,
        sizes: [hides(windows[0], tile) ? null : 0, hides(windows[1], tile) ? null : 0],
      };
      row.sizes[side] = (row.sizes[side] ?? 0) + tokens;
      rows.set(`${family} ${name}`, row);
    }
  }
  const gap = ({ sizes: [first, second] }: Difference): number =>
    Math.abs((second ?? 0) - (first ?? 0));
  return [...rows.values()].sort((a, b) => gap(b) - gap(a));
}
