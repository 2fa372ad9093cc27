import { expect, test } from 'vitest';
import { spread, Axis, edges } from './axis';

const hundred = edges(Array(100).fill(0), false);

test('a pixel leads back to its request', () => {
  const axis = new Axis(hundred, [20, 40], 200);
  expect([
    axis.x(20),
    axis.x(40),
    axis.requestAt(55),
    axis.requestAt(-9),
    axis.requestAt(999),
  ]).toEqual([0, 200, 25, 20, 39]);
});

test('zooming keeps the anchor in place and stays inside the session', () => {
  const axis = new Axis(hundred, null, 200);
  expect(axis.zoomed(2, 80)).toEqual([40, 90]);
  expect(new Axis(hundred, [40, 90], 200).panned(30)).toEqual([50, 100]);
  expect(axis.zoomed(0.5, 0)).toBeNull();
});

test('a long pause is shortened on the clock axis', () => {
  expect(edges([0, 60, 90_000], true)).toEqual([0, 60, 1260, 1290]);
});

test('a peak survives when requests share a pixel', () => {
  expect(new Axis(edges([0, 0, 0, 0], false), null, 2).columns([1, 9, 5, 2])).toEqual([1, 2]);
});

test('markers that lie close together are moved apart, and stay on the chart', () => {
  expect(spread([10, 50, 51, 99, 100], 10, 100)).toEqual([10, 50, 60, 90, 100]);
});
