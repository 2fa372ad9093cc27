import { expect, test } from 'vitest';
import { START, fromAddress, toAddress } from './place';

test('every part of a place comes back from its address', () => {
  const place = {
    scope: { kind: 'folder' as const, path: 'C:\\shop & 店/#1' },
    isSample: true,
    page: 'memory' as const,
    file: '/a b/CLAUDE.md',
    session: '/s.jsonl\u001fagent',
    parents: [{ session: '/s.jsonl', title: 'Two\nlines', tokens: 12 }],
    tab: 'checkup' as const,
    request: 0,
    part: 'compare',
    compaction: 2,
    message: 7,
    words: 'never & push',
  };
  expect(fromAddress(toAddress(place))).toEqual(place);
  expect(fromAddress(toAddress(START))).toEqual(START);
});

test('an address that was mistyped leads to the start', () => {
  expect(fromAddress('#tab=none&request=-1&compaction=1e99&page=%')).toEqual(START);
  expect(fromAddress('')).toBeNull();
});
