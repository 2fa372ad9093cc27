import { expect, test } from 'vitest';
import { growTree, trail } from './tree';

let line = 0;
const tile = (label, tokens, more = {}) => ({
  id: `${++line}:0`,
  label,
  group: label,
  tokens,
  family: 'files',
  category: 'file',
  origin: 'result',
  ...more,
});
const tree = growTree([
  tile('src/a.ts', 50),
  tile('src/a.ts', 40),
  tile('src/a.ts', 2, { origin: 'call' }),
  tile('src', 9),
  tile('Grep x', 5, { category: 'search', group: null }),
]);

test('reads of one file are one group, and a call is not a read', () => {
  expect(tree.children[0].children.map(({ name, size }) => [name, size])).toEqual([
    ['src/a.ts (2)', 92],
    ['src', 9],
    ['Searches', 5],
  ]);
  expect(tree.size).toBe(106);
});

test('the trail follows ids with slashes, and stops where a branch is gone', () => {
  const names = (id) => trail(tree, id).map(({ name }) => name);
  expect(names(tree.children[0].children[0].id)).toEqual([
    'Whole context',
    'Files',
    'src/a.ts (2)',
  ]);
  expect(names('window/files/:gone.ts')).toEqual(['Whole context', 'Files']);
});
