import { expect, test } from 'vitest';

const sources = import.meta.glob('./**/*.{ts,svelte}', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const folderOf = (path: string, from = '/') =>
  new URL('.', new URL(path, `file://${from}`)).pathname;

test('no folder imports from one that imports from it', () => {
  const uses = new Map<string, Set<string>>();
  for (const [path, text] of Object.entries(sources)) {
    const own = folderOf(path);
    const used = [...String(text).matchAll(/(?:from |import\()'(\.[^']*)'/g)].map(([, to = '']) =>
      folderOf(to, own),
    );
    uses.set(
      own,
      new Set([
        ...(uses.get(own) ?? []),
        ...used.filter((one) => one !== own && one !== '/icons/'),
      ]),
    );
  }
  // Folders that use no remaining one are taken away until only the circles are left.
  for (let round = uses.size; round > 0; round--) {
    for (const [folder, used] of uses)
      if (![...used].some((one) => uses.has(one))) uses.delete(folder);
  }
  expect([...uses.keys()]).toEqual([]);
});
