import { expect, test } from 'vitest';
import { lanesOf } from './rows';

test('sessions that overlap get lanes of their own, up to a limit', () => {
  expect(
    lanesOf(
      [
        [0, 5],
        [2, 9],
        [3, 4],
        [6, 7],
      ],
      3,
    ),
  ).toEqual([0, 1, 2, 0]);
  expect(
    lanesOf(
      [
        [0, 5],
        [2, 9],
        [3, 4],
      ],
      2,
    ),
  ).toEqual([0, 1, 0]);
});
