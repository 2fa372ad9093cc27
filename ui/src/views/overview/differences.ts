/** What two windows hold of each thing, the largest difference first. */
import { t } from '../../lib/words';
import type { Family, Tile } from '../../lib/types';

export interface Difference {
  name: string;
  family: Family;
  sizes: [number, number];
}

/** Start-up items are compared one by one, since those are what a user trims; the rest by kind. */
export function differences(windows: [Tile[], Tile[]]): Difference[] {
  const rows = new Map<string, Difference>();

  for (const side of [0, 1] as const) {
    for (const { family, category, label, group, tokens } of windows[side]) {
      const own = family === 'memory' || family === 'unrecorded' || category === 'listing';
      const name = own
        ? (group ?? label)
        : category !== 'tool-schema'
          ? t(`category-${category}`)
          : group
            ? t('overview-tools-of', { name: group })
            : t('overview-own-tools');
      const row = rows.get(`${family} ${name}`) ?? { name, family, sizes: [0, 0] };
      row.sizes[side] += tokens;
      rows.set(`${family} ${name}`, row);
    }
  }
  const gap = ({ sizes }: Difference): number => Math.abs(sizes[1] - sizes[0]);
  return [...rows.values()].sort((a, b) => gap(b) - gap(a));
}
