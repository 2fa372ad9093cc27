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

test('what an agent does not write down is unknown, and not zero', () => {
  const hidden = { family: 'unrecorded', category: 'unrecorded', label: 'Rest', tokens: 900 };
  const system = { family: 'setup', category: 'system', label: '', tokens: 700 };
  const sizes = (first) =>
    differences([first, [system, memory('CLAUDE.md', 50), read('a.ts', 10)]])
      .filter(({ family }) => family !== 'unrecorded')
      .map(({ name, sizes }) => [name, sizes[0]]);
  expect(sizes([hidden])).toEqual([
    ['Built-in instructions', null],
    ['CLAUDE.md', null],
    ['Files read', 0],
  ]);
  expect(sizes([hidden, system])).toContainEqual(['CLAUDE.md', 0]);
});
