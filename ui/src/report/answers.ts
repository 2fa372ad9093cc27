/** The commands that a report can answer. The core's `export` module writes the snapshot. */
import type { Answers } from '../lib/backend';
import type * as T from '../lib/types';

export interface Snapshot {
  phrases: T.Phrases;
  timeline: T.Timeline;
  tiles: T.Tile[];
  /** Some of the requests, each with its places in `tiles`. */
  windows: { request: number | null; tokens: number; tiles: number[] }[];
  compactions: { diff: T.Diff; findings: T.Findings; summary: T.TextPage }[];
  lives: T.Life[];
}

const NO_TEXT = { text: '', next: null, total_bytes: 0 };

export function answers({ tiles, windows, compactions, lives }: Snapshot): Answers {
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
    findings: ({ compaction }) => compactions[compaction]?.findings,
    verdicts: () => compactions.map(({ findings }) => findings.verdict),
    message_text: ({ index }) => compactions.find(({ diff }) => diff.summary === index)?.summary,
    life: ({ id }) => lives.find((life) => life.id === id) ?? null,
    lives: () => lives,
  };
}
