/** The words for what became of a sentence. */
import { t } from '../../../lib/phrase';
import type { Term } from '../../../lib/terms';
import type { Category, Lack, Origin, Routed, WordRoute } from '../../../lib/types';

export const wordRoutes = (): Record<WordRoute, Term> => ({
  verbatim: { name: t('word for word'), meaning: t('In the window after, word for word.') },
  reworded: {
    name: t('reworded'),
    meaning: t('It has a close match, with its numbers, negations and conditions.'),
  },
  condensed: { name: '', meaning: t('Only a part of it is in the window after the compaction.') },
  gone: { name: '', meaning: t('Nothing in the window after the compaction matches it.') },
  'other-language': {
    name: t('another language'),
    meaning: t('The summary is in another language, so words cannot show whether it has this.'),
  },
  unreadable: {
    name: t('unreadable summary'),
    meaning: t('The summary is missing or encrypted, so nothing could be judged against it.'),
  },
});

export const lacks = (): Record<Lack, string> => ({
  number: t('Its number is missing.'),
  'same-number': t('The window has another number.'),
  'same-sense': t('The window may say the opposite.'),
  'same-word': t('The window has another word in the place of one of yours.'),
  question: t('You asked this, and the summary tells it as settled.'),
  condition: t('Its condition is missing.'),
  detail: t('Only some of its words are there.'),
  openness: t('The summary calls it done.'),
});

export const manners = (): Partial<Record<Origin, string>> => ({
  queued: t('typed while it worked'),
  channel: t('from a chat app'),
  plan: t('a plan that you accepted'),
  rejection: t('on refusing a tool call'),
  answer: t('answering a question'),
});

/** What a stretch of work consists of, in a few counts. */
export function describe(items: Routed[]): string {
  const count = (...kinds: Category[]): number =>
    items.filter(({ category, origin }) => kinds.includes(category) && origin !== 'call').length;
  const counted: [number, (n: number) => string][] = [
    [count('system', 'tool-schema', 'unrecorded') && 1, () => t('system prompt and tools')],
    [count('memory', 'skill'), (n) => t('{n} memory {n|file or skill|files and skills}', { n })],
    [count('summary') && 1, () => t('the last summary')],
    [count('reply'), (n) => t('{n} {n|reply|replies}', { n })],
    [count('file'), (n) => t('{n} {n|file|files} read', { n })],
    [count('edit'), (n) => t('{n} {n|edit|edits}', { n })],
    [count('command'), (n) => t('{n} {n|command|commands}', { n })],
    [
      count('search', 'web', 'mcp', 'other-tool', 'subagent', 'plan'),
      (n) => t('{n} other {n|result|results}', { n }),
    ],
  ];
  const parts = counted.flatMap(([n, say]) => (n ? say(n) : []));
  return parts.join(', ') || t('{n} {n|item|items}', { n: items.length });
}
