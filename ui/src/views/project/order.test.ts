import { expect, test } from 'vitest';
import { arrange } from './order';

const now = new Date(2026, 5, 10, 12).getTime();
const sessions = [
  { title: 'Old tax', branch: 'main', id: 'a', peak: 9, ended: now - 86_400_000 },
  { title: 'New cart', branch: 'fix/tax', id: 'b', agent: 'pi', peak: 1, ended: now },
];
const shown = (filter, order) =>
  arrange(sessions, filter, order, { pi: 'Pi' }, now).map(
    (entry) => entry.heading ?? entry.session.id,
  );

test('the newest come first, under headings', () => {
  expect(shown('', 'recent')).toEqual(['Today', 'b', 'Yesterday', 'a']);
});

test('the filter looks at title, branch and agent', () => {
  expect(shown('TAX', 'peak')).toEqual(['a', 'b']);
  expect(shown('pi', 'peak')).toEqual(['b']);
  expect(shown('tax cart', 'peak')).toEqual(['b']);
});
