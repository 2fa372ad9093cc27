/** How each value that the core can send is shown. Their names and meanings are in terms.ftl. */
import type { Messages } from './messages';
import type { Conclusion, EventKind, Family, Fate, Loads, Tile, TurnState } from './types';
import { t } from './words';

export type Tone = 'good' | 'doubt' | 'bad' | 'neutral';

export interface Term {
  name: string;
  meaning: string;
}

export interface Outcome extends Term {
  tone: Tone;
  symbol: string;
}

/** The messages that have a meaning beside their name. */
type Explained = {
  [Id in keyof Messages]: `${Id}.meaning` extends keyof Messages ? Id : never;
}[keyof Messages];

export const term = (id: Explained): Term => ({ name: t(id), meaning: t(`${id}.meaning`) });

export const outcome = (tone: Tone, symbol: string, name: string, meaning: string): Outcome => ({
  tone,
  symbol,
  name,
  meaning,
});

export const hue = (family: Family): string => `var(--${family})`;

type Sign = Pick<Outcome, 'tone' | 'symbol'>;

/** Every compaction leaves most things out, so that is not red. */
export const FATES: Record<Fate, Sign> = {
  kept: { tone: 'good', symbol: '✓' },
  cut: { tone: 'doubt', symbol: '◐' },
  gone: { tone: 'neutral', symbol: '✕' },
  unknown: { tone: 'neutral', symbol: '?' },
};

const TURNS: Record<TurnState, Sign> = {
  open: { tone: 'doubt', symbol: '○' },
  interrupted: { tone: 'neutral', symbol: '■' },
  answered: { tone: 'neutral', symbol: '↳' },
};

const CONCLUSIONS: Record<Conclusion, Sign> = {
  hurt: { tone: 'bad', symbol: '✕' },
  failed: { tone: 'bad', symbol: '!' },
  lost: { tone: 'doubt', symbol: '▲' },
  ignored: { tone: 'doubt', symbol: '▲' },
  unchecked: { tone: 'neutral', symbol: '?' },
  unreadable: { tone: 'neutral', symbol: '?' },
  mended: { tone: 'good', symbol: '✓' },
  clear: { tone: 'good', symbol: '✓' },
};

const LOADS: Record<Loads, Sign> = {
  start: { tone: 'good', symbol: '●' },
  'on-demand': { tone: 'doubt', symbol: '◐' },
  never: { tone: 'neutral', symbol: '○' },
};

export const EVENT_SYMBOLS: Record<EventKind, string> = {
  compaction: '',
  'failed-compaction': '!',
  clearing: '⌫',
  drop: '↓',
  rewind: '↶',
  'model-switch': '⇄',
};

export const ofFate = (fate: Fate): Outcome => ({ ...FATES[fate], ...term(`fate-${fate}`) });
export const ofTurn = (state: TurnState): Outcome => ({
  ...TURNS[state],
  ...term(`turn-${state}`),
});
export const ofLoads = (loads: Loads): Outcome => ({ ...LOADS[loads], ...term(`loads-${loads}`) });

export const ofConclusion = (conclusion: Conclusion): Omit<Outcome, 'meaning'> => ({
  ...CONCLUSIONS[conclusion],
  name: t(`conclusion-${conclusion}`),
});

/** A plan is written in Markdown, whoever hands it in. */
export const isPlan = ({ category, origin }: Pick<Tile, 'category' | 'origin'>): boolean =>
  origin === 'plan' || category === 'plan';
