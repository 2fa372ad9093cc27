import { expect, test } from 'vitest';
import { look } from './look';

function mark(kept, gone) {
  const tiles = [
    { id: 'a', tokens: kept, fate: 'kept', category: 'listing' },
    { id: 'b', tokens: gone, fate: 'gone', category: 'listing' },
  ];
  const fates = new Map(tiles.map((tile) => [tile.id, tile]));
  const node = { id: 'lists', name: 'Lists', family: 'setup', size: kept + gone, tiles };
  return look(node, 'tile', { colouring: 'fate', total: 100, fates }).mark;
}

test('a group is marked as left out only if nearly all of it is', () => {
  expect([mark(5, 95), mark(45, 55), mark(95, 5)]).toEqual(['✕', '◐', '✓']);
});
