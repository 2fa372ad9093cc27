import { expect, test, vi } from 'vitest';
import { Changes } from './changes.svelte';

/** The milliseconds of work in the second minute of five new lines a second. */
function work(each) {
  vi.useFakeTimers();
  const changes = new Changes();
  let [seen, all] = [0, 0];
  for (let line = 0; line < 600; line++) {
    changes.grew('s');
    if (line === 0) expect(changes.of('s')).toBe(1);
    if (changes.of('s') > seen) {
      seen = changes.of('s');
      changes.caughtUp(each);
      if (line >= 300) all += each;
    }
    vi.advanceTimersByTime(200);
  }
  vi.useRealTimers();
  return all;
}

test('a large session that keeps growing takes no more work than a small one', () => {
  expect(work(20)).toBe(6000);
  expect(work(200)).toBeLessThan(6600);
});
