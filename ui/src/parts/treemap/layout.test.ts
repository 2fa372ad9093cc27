import { expect, test } from 'vitest';
import { place } from './layout';

const RECT = { x: 0, y: 0, width: 600, height: 400 };
const nodes = (sizes) =>
  Object.entries(sizes).map(([id, size]) => ({ id, name: id, size, children: [] }));
const lay = (sizes, memory) =>
  Object.fromEntries(
    place('root', nodes(sizes), RECT, memory).map(({ node, rect }) => [node.id, rect]),
  );

test('areas are in proportion and fill the space', () => {
  const sizes = { a: 50, b: 20, c: 15, d: 10, e: 5 };
  const placed = lay(sizes, new Map());
  for (const [id, size] of Object.entries(sizes)) {
    expect(placed[id].width * placed[id].height).toBeCloseTo(size * 2400);
  }
});

test('a box that overtakes another, or a new one, moves nothing far', () => {
  const memory = new Map();
  const before = lay({ a: 41, b: 40, c: 19 }, memory);
  const after = lay({ a: 41, b: 44, c: 19, d: 2 }, memory);
  for (const id of 'abc') {
    expect(Math.hypot(after[id].x - before[id].x, after[id].y - before[id].y)).toBeLessThan(30);
  }
  expect(lay({ a: 41, b: 44, c: 19 }, new Map()).b.x).toBe(0);
});

test('rows that have become slivers are laid out afresh', () => {
  const memory = new Map();
  const sizes = {};
  for (let n = 0; n < 40; n++) lay(Object.assign(sizes, { [`n${n}`]: 10 }), memory);
  const ratios = Object.values(lay(sizes, memory)).map(({ width, height }) =>
    Math.max(width / height, height / width),
  );
  expect(ratios.reduce((a, b) => a + b) / 40).toBeLessThan(3);
});
