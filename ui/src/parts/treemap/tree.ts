/** A window's tiles as a tree: family, then category or group, then item. */
import { sum } from '../../lib/format';
import { t } from '../../lib/words';
import type { Category, Family, Tile } from '../../lib/types';
import type { Node } from './layout';

export interface Branch extends Node {
  family: Family;
  children: Branch[];
  /** Everything below it, the largest first. */
  tiles: Tile[];
}

/** These say no more than their family's name, so their groups stand directly in it. */
const IMPLIED = new Set<Category>([
  'file',
  'command',
  'user',
  'memory',
  'summary',
  'subagent',
  'reminder',
  'unrecorded',
  'mcp',
]);

/** The id and name of each branch above a tile, below its family. */
function ancestry(tile: Tile): [string, string][] {
  const steps: [string, string][] = [];
  if (!IMPLIED.has(tile.category)) steps.push([tile.category, t(`category-${tile.category}`)]);
  const group =
    tile.group ?? (tile.origin === 'call' || tile.origin === 'result' ? tile.label : null);
  if (group) steps.push([`:${group}`, group]);
  return steps;
}

export function tileName(tile: Tile): string {
  return tile.origin === 'call' && tile.category !== 'edit'
    ? t('context-call', { label: tile.label })
    : tile.label;
}

export function growTree(tiles: Tile[], name = t('context-whole')): Branch {
  const branch = (id: string, name: string, family: Family): Branch => ({
    id,
    name,
    family,
    size: 0,
    children: [],
    tiles: [],
  });
  const root = branch('window', name, 'setup');
  const known = new Map<string, Branch>();

  for (const tile of tiles.toSorted((a, b) => b.tokens - a.tokens)) {
    let node = root;
    const path: [string, string][] = [
      [tile.family, t(`family-${tile.family}`)],
      ...ancestry(tile),
      [tile.id, tileName(tile)],
    ];
    root.tiles.push(tile);
    for (const [step, name] of path) {
      const id = `${node.id}/${encodeURIComponent(step)}`;
      const child = known.get(id) ?? branch(id, name, tile.family);
      if (!known.has(id)) node.children.push(child);
      known.set(id, child);
      child.tiles.push(tile);
      node = child;
    }
  }
  for (const node of [root, ...known.values()]) node.size = sum(node.tiles, ({ tokens }) => tokens);
  for (const node of known.values())
    if (node.id.split('/').at(2) && node.tiles.length > 1) rename(node);
  return root;
}

/** A group of one call is named after that call; a larger one says how many it holds. */
function rename(group: Branch): void {
  const [largest] = group.tiles;
  if (!largest || group.name !== (largest.group ?? largest.label)) return;
  const uses = mainTiles(group).length;
  group.name = uses > 1 ? `${group.name} (${uses})` : largest.label;
}

/** A call and its result are one use: the result speaks for it, or for an edit the call. */
export function mainTiles({ tiles }: { tiles: Tile[] }): Tile[] {
  const main = tiles.filter(
    ({ origin, category }) => origin !== (category === 'edit' ? 'result' : 'call'),
  );
  return main.length ? main : tiles;
}

/** The branches from the root down to `id`, as far as they still exist. */
export function trail(root: Branch, id: string): Branch[] {
  const next = root.children.find((child) => `${id}/`.startsWith(`${child.id}/`));
  return next?.children.length ? [root, ...trail(next, id)] : [root];
}

export function matches(tile: Tile, filter: string): boolean {
  const text = `${tile.label} ${tile.group ?? ''} ${t(`category-${tile.category}`)}`.toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
