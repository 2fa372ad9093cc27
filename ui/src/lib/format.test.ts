import { expect, test } from 'vitest';
import { distinctPaths, duration, tokens } from './format';

// The words crate's tests.rs has the same cases.
test('counts and durations round across units', () => {
  const counts = [999, 14_000, 14_120, 99_960, 999_700].map(tokens);
  expect(counts).toEqual(['999', '14k', '14.1k', '100k', '1M']);
  expect([0, 61, 4320].map((m) => duration(m * 60_000))).toEqual(['1 min', '1 h 1 min', '3 days']);
});

test('the same folder in two homes is named in full', () => {
  const paths = ['/home/ann/shop', '/Users/ann/shop', '/home/ann/blog'];
  expect(paths.map(distinctPaths(paths))).toEqual(['/home/ann/shop', '/Users/ann/shop', '~/blog']);
});
