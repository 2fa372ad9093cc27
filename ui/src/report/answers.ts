/** The commands that a report can answer. The core's `export` module writes the snapshot. */
import type { Answers } from '../lib/backend';
import type * as T from '../lib/types';

export interface Snapshot {
  phrases: T.Phrases;
  timeline: T.Timeline;
  tiles: T.Tile[];
  /** Some of the requests, each with its places in `tiles`. */
  windows: { request: number | null; tokens: number; tiles: number[] }[];
  compactions: { diff: T.Diff; words: T.Words; lives: [number, number, T.Stage[]][] }[];
}

const NO_TEXT = { text: '', next: null, total_bytes: 0 };

export function answers({ tiles, windows, compactions }: Snapshot): Answers {
  return {
    window: ({ moment }) => {
      const request = typeof moment === 'object' && 'request' in moment ? moment.request : null;
      const window = windows.find((window) => window.request === request);
      return window && { ...window, tiles: window.tiles.flatMap((at) => tiles[at] ?? []) };
    },
    detail: () => ({
      why: '',
      time: null,
      requests: null,
      counterpart: null,
      text: NO_TEXT,
      image: null,
    }),
    diff: ({ compaction }) => compactions[compaction]?.diff,
    words: ({ compaction }) => compactions[compaction]?.words,
    verdicts: () => compactions.map(({ words }) => words.verdict),
    life: ({ index, part }) =>
      compactions
        .flatMap(({ lives }) => lives)
        .find((life) => life[0] === index && life[1] === part)?.[2] ?? [],
  };
}
