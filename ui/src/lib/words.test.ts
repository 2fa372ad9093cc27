import { expect, test } from 'vitest';
import { t, worded } from './words';

test('a message takes the plural of its number, and no value is read as a message', () => {
  expect([1, 1200].map((n) => t('common-sessions', { n }))).toEqual([
    '1 session',
    '1,200 sessions',
  ]);
  expect(t('turn-reply', { reply: '{ $n }' })).toBe('Last reply: “{ $n }”');
});

test('the facts in a reply are worded, however deep they lie', () => {
  const size = { $fact: 'size-thousands', values: { n: 14.1 } };
  const parts = [{ $fact: 'common-tokens', values: { size, n: 1000 } }, '!'];
  const reply = { rows: [[3, { $joined: parts }]], plain: '$fact' };
  expect(worded(reply)).toEqual({ rows: [[3, '14.1k tokens!']], plain: '$fact' });
});
