/**
 * A squarified treemap that remembers its rows. While the sizes change, each box stays in its row
 * and new boxes join at the end; a group is laid out afresh only once its boxes have become slivers.
 */
import { hierarchy, treemapSquarify, type HierarchyRectangularNode } from 'd3-hierarchy';
import { sum } from '../../lib/format';

export interface Node {
  /** The same from one layout to the next. */
  id: string;
  name: string;
  size: number;
  children: Node[];
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Row {
  /** Whether the row runs along the top of the space that is left, or down its left side. */
  across: boolean;
  ids: string[];
}

/** The rows of each group, by its id. */
export type Memory = Map<string, Row[]>;
type Placed<N> = { node: N; rect: Rect }[];

/** Remembered rows are given up when their boxes are this much more stretched than fresh ones. */
const TOLERANCE = 2;

export function place<N extends Node>(
  group: string,
  children: N[],
  rect: Rect,
  memory: Memory,
): Placed<N> {
  const nodes = new Map(children.filter(({ size }) => size > 0).map((node) => [node.id, node]));
  const fresh = squarify([...nodes.values()], rect);
  const kept = (memory.get(group) ?? [])
    .map(({ across, ids }) => ({ across, ids: ids.filter((id) => nodes.has(id)) }))
    .filter(({ ids }) => ids.length);
  const known = new Set(kept.flatMap(({ ids }) => ids));
  const newcomers = [...nodes.values()].filter(({ id }) => !known.has(id));
  const extended = [...kept, ...squarify(newcomers, fill(kept, nodes, rect).left)];
  const [steady, best] = [fill(extended, nodes, rect).placed, fill(fresh, nodes, rect).placed];
  const keep = stretch(steady) <= stretch(best) * TOLERANCE;
  memory.set(group, keep ? extended : fresh);
  return keep ? steady : best;
}

/** Lets d3 choose the rows, and reads them back from the boxes that it made. */
function squarify(nodes: Node[], { width, height }: Rect): Row[] {
  const root = hierarchy<Node>({ id: '', name: '', size: 0, children: nodes }, (node) =>
    node.id ? null : node.children,
  )
    .sum(({ size }) => size)
    .sort((a, b) => b.data.size - a.data.size) as HierarchyRectangularNode<Node>;
  if (!root.children) return [];
  const [right, bottom] = [Math.max(width, 1), Math.max(height, 1)];
  treemapSquarify.ratio(1.25)(root, 0, 0, right, bottom);
  const rows: Row[] = [];
  let open = false;
  for (const box of root.children) {
    if (!open) rows.push({ across: right - box.x0 < bottom - box.y0, ids: [] });
    const row = rows.at(-1);
    row?.ids.push(box.data.id);
    open = (row?.across ? right - box.x1 : bottom - box.y1) > 1e-6;
  }
  return rows;
}

/** Gives the rows their share of `rect`, out of the size of all `nodes`. */
function fill<N extends Node>(
  rows: Row[],
  nodes: Map<string, N>,
  rect: Rect,
): { placed: Placed<N>; left: Rect } {
  const placed: Placed<N> = [];
  let { x, y, width, height } = rect;
  let remaining = sum([...nodes.values()], ({ size }) => size);
  for (const { across, ids } of rows) {
    const members = ids.flatMap((id) => nodes.get(id) ?? []);
    const total = sum(members, ({ size }) => size);
    const depth = ((across ? height : width) * total) / remaining;
    let along = across ? x : y;
    for (const node of members) {
      const length = ((across ? width : height) * node.size) / total;
      placed.push({
        node,
        rect: across
          ? { x: along, y, width: length, height: depth }
          : { x, y: along, width: depth, height: length },
      });
      along += length;
    }
    if (across) [y, height] = [y + depth, height - depth];
    else [x, width] = [x + depth, width - depth];
    remaining -= total;
  }
  return { placed, left: { x, y, width, height } };
}

/** The mean ratio of long side to short, with large boxes counting more. */
function stretch(placed: Placed<Node>): number {
  const ratio = ({ width, height }: Rect): number =>
    Math.min(40, Math.max(width / height, height / width) || 1);
  return (
    sum(placed, ({ node, rect }) => node.size * ratio(rect)) /
    (sum(placed, ({ node }) => node.size) || 1)
  );
}
