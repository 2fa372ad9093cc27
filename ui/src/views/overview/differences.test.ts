import { expect, test } from 'vitest';
import { differences } from './differences';

const memory = (label, tokens) => ({
  family: 'memory',
  category: 'memory',
  label,
  group: label,
  tokens,
});
const read = (label, tokens) => ({
  family: 'files',
  category: 'file',
  label,
  group: label,
  tokens,
});

test('memory files are compared by name, and the rest by kind', () => {
  const rows = differences([
    [memory('CLAUDE.md', 5000), read('a.ts', 100), read('b.ts', 100)],
    [memory('CLAUDE.md', 1000), memory('api.md', 300), read('c.ts', 150)],
  ]);
  expect(rows.map(({ name, sizes }) => [name, ...sizes])).toEqual([
    ['CLAUDE.md', 5000, 1000],
    ['api.md', 0, 300],
    ['Files read', 200, 150],
  ]);
});
