/** The boxes to draw for a tree: a titled frame for each group, and the tiles inside it. */
import { place, type Memory, type Node, type Rect } from './layout';

interface Box<N> {
  node: N;
  /** A header names the group below it. */
  role: 'header' | 'tile';
  rect: Rect;
}

const HEADER = 21;
const GROUP_GAP = 4;
const TILE_GAP = 1;

export function boxes<N extends Node & { children: N[] }>(
  root: N,
  width: number,
  height: number,
  memory: Memory,
): Box<N>[] {
  const whole = { x: 0, y: 0, width: width + GROUP_GAP, height: height + GROUP_GAP };
  return place(root.id, root.children, whole, memory)
    .flatMap(({ node, rect }): Box<N>[] => {
      const frame = inset(rect, GROUP_GAP);
      if (!node.children.length || frame.height < HEADER * 2 || frame.width < 36) {
        return [{ node, role: 'tile', rect: frame }];
      }
      const inside = {
        x: frame.x,
        y: frame.y + HEADER,
        width: frame.width + TILE_GAP,
        height: frame.height - HEADER + TILE_GAP,
      };
      const tiles = place(node.id, node.children, inside, memory).map(({ node, rect }): Box<N> => ({
        node,
        role: 'tile',
        rect: inset(rect, TILE_GAP),
      }));
      return [{ node, role: 'header', rect: { ...frame, height: HEADER } }, ...tiles];
    })
    .filter(({ rect }) => rect.width >= 1 && rect.height >= 1);
}

/** On whole pixels, with a gap to the right and below where there is room for one. */
function inset({ x, y, width, height }: Rect, gap: number): Rect {
  const side = (start: number, length: number): number => {
    const pixels = Math.round(start + length) - Math.round(start);
    return pixels > gap * 2 ? pixels - gap : pixels - Math.min(1, gap - 1);
  };
  return { x: Math.round(x), y: Math.round(y), width: side(x, width), height: side(y, height) };
}
