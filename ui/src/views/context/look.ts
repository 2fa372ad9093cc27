/** The three ways to colour the treemap. */
import type { Colouring } from '../../state/saved.svelte';
import { dotted, percent, sum, tokenCount } from '../../lib/format';
import { t } from '../../lib/words';
import { hue, term, ofFate, FATES } from '../../lib/terms';
import type { Fate, Routed, Tile } from '../../lib/types';
import type { Look } from '../../parts/treemap/Treemap.svelte';
import type { Branch } from '../../parts/treemap/tree';

/** What cannot be told has the colour that what is not written down has elsewhere. */
export const fateHue = (fate: Fate): string =>
  fate === 'unknown' ? 'var(--unrecorded)' : `var(--${FATES[fate].tone}-hue)`;

/** From 0 for what just came in to 1 for the oldest in the window. */
export const ageHue = (age: number): string =>
  `color-mix(in oklab, #ffa629, #3668ff ${Math.round(age * 100)}%)`;

const MUCH = 0.2;

export interface Scene {
  colouring: Colouring;
  total: number;
  request: number;
  oldest: number;
  fates: Map<string, Routed>;
}

export function byKind(node: Branch, total: number): Look {
  const isFamily = node.id === `window/${node.family}`;
  const [largest] = node.tiles;
  const facts = dotted(tokenCount(node.size), percent(node.size, total));
  const tip = [
    node.name,
    facts,
    isFamily
      ? term(`family-${node.family}`).meaning
      : largest && t(`category-${largest.category}.meaning`),
  ]
    .filter(Boolean)
    .join('\n');
  return {
    hue: hue(node.family),
    striped: node.family === 'unrecorded' || node.tiles.every((tile) => tile.from_disk),
    tip,
  };
}

export function look(node: Branch, role: 'header' | 'tile', scene: Scene): Look {
  const plain = byKind(node, scene.total);
  const { tip } = plain;
  if (scene.colouring === 'kind') return plain;
  if (role === 'header') return { ...plain, hue: 'var(--unrecorded)' };
  if (scene.colouring === 'age') {
    const age =
      sum(node.tiles, (tile) => tile.tokens * (scene.request - tile.since)) / (node.size || 1);
    const ago = t('context-age-tip', { n: Math.max(0, Math.round(age)) });
    return {
      ...plain,
      hue: ageHue(Math.min(1, Math.max(0, age) / (scene.request - scene.oldest || 1))),
      tip: `${tip}\n${ago}`,
    };
  }
  const main = mainFate(node.tiles, scene.fates);
  const fate = ofFate(main);
  return {
    ...plain,
    hue: fateHue(main),
    striped: plain.striped || main === 'unknown',
    mark: fate.symbol,
    tip: `${tip}\n${fate.symbol} ${fate.name}`,
  };
}

/** That of nearly all of the tiles' tokens. A group in which much is kept and much is not is partly kept. */
function mainFate(tiles: Tile[], routed: Map<string, Routed>): Fate {
  const sizes = new Map<Fate, number>();
  for (const tile of tiles) {
    const fate = routed.get(tile.id)?.fate ?? 'unknown';
    sizes.set(fate, (sizes.get(fate) ?? 0) + tile.tokens);
  }
  const kept = (sizes.get('kept') ?? 0) / sum(tiles, (tile) => tile.tokens);
  if (sizes.has('gone') && kept > MUCH && kept < 1 - MUCH) return 'cut';
  return [...sizes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'unknown';
}
