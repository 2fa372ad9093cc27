/** An exported report, which answers some requests from its own data. The core's `export` module writes the snapshot. */
import { Failure, type Arguments, type Backend, type Reply, type Request } from '../lib/backend';
import { t } from '../lib/words';
import type * as T from '../lib/types';
import { browser } from './browser';

export interface Snapshot {
  sizes_only: boolean;
  timeline: T.Timeline;
  tiles: T.Tile[];
  /** Some of the requests, each with its places in `tiles`. */
  windows: { request: number | null; tokens: number; tiles: number[] }[];
  compactions: { diff: T.Diff; words: T.Words; lives: [number, number, T.Stage[]][] }[];
}

const NO_TEXT = { text: '', next: null, total_bytes: 0 };

/** Undefined is no answer. */
type Answers = { [R in Request]?: (args: Arguments<R>) => Reply<R> | undefined };

export function report(snapshot: Snapshot): Backend {
  const known = answers(snapshot);
  return {
    ...browser,
    async ask(request, args) {
      const answer = known[request]?.(args);
      if (answer !== undefined) return answer;
      throw new Failure({ code: 'not-found', message: t('error-not-in-report') });
    },
  };
}

function answers({ sizes_only, timeline, tiles, windows, compactions }: Snapshot): Answers {
  const routed = compactions.flatMap(({ diff }) => [...diff.items, ...diff.arrivals]);
  for (const tile of sizes_only ? [...tiles, ...routed] : [])
    [tile.label, tile.group] = [t(`category-${tile.category}`), null];
  return {
    window: ({ moment }) => {
      const request = typeof moment === 'object' && 'request' in moment ? moment.request : null;
      const window = windows.find((window) => window.request === request);
      return window && { ...window, tiles: window.tiles.flatMap((at) => tiles[at] ?? []) };
    },
    families: ({ request }) => {
      const held = windows.find((window) => window.request === request)?.tiles;
      const own = held?.flatMap((at) => tiles[at] ?? []);
      const sizes = new Map<T.Family, number>(timeline.layers.map(([family]) => [family, 0]));
      for (const { family, tokens } of own ?? [])
        sizes.set(family, (sizes.get(family) ?? 0) + tokens);
      return own && [request, [...sizes]];
    },
    detail: () => ({
      why: '',
      time: null,
      requests: null,
      text: NO_TEXT,
      image: null,
    }),
    diff: ({ compaction }) => compactions[compaction]?.diff,
    words: ({ compaction }) => compactions[compaction]?.words,
    attempt: () => null,
    verdicts: () => compactions.map(({ words }) => words.verdict),
    life: ({ index, part }) =>
      compactions
        .flatMap(({ lives }) => lives)
        .find((life) => life[0] === index && life[1] === part)?.[2] ?? [],
  };
}
