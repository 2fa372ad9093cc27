/** The words for what became of a sentence, and for the work between two messages. */
import { term, type Term } from '../../../lib/terms';
import type { Category, Origin, Routed, WordRoute } from '../../../lib/types';
import { t } from '../../../lib/words';

/** Nothing where the fate says it all. */
export const wordRoute = (route: WordRoute): Term | undefined =>
  route === 'condensed' || route === 'gone' ? undefined : term(`sentence-${route}`);

const MANNERS = ['queued', 'channel', 'plan', 'rejection', 'answer'] as const;

/** How a message came, unless it was simply typed. */
export function manner(origin: Origin): string | undefined {
  const known = MANNERS.find((one) => one === origin);
  return known && t(`origin-${known}`);
}

/** What a stretch of work consists of, in a few counts. */
export function describe(items: Routed[]): string {
  const count = (...kinds: Category[]): number =>
    items.filter(({ category, origin }) => kinds.includes(category) && origin !== 'call').length;
  const counted: [number, (n: number) => string][] = [
    [count('system', 'tool-schema', 'unrecorded'), () => t('work-setup')],
    [count('memory', 'skill'), (n) => t('work-memory', { n })],
    [count('summary'), () => t('work-summary')],
    [count('reply'), (n) => t('work-replies', { n })],
    [count('file'), (n) => t('work-files', { n })],
    [count('edit'), (n) => t('work-edits', { n })],
    [count('command'), (n) => t('work-commands', { n })],
    [
      count('search', 'web', 'mcp', 'other-tool', 'subagent', 'plan'),
      (n) => t('work-other', { n }),
    ],
  ];
  const parts = counted.flatMap(([n, say]) => (n ? say(n) : []));
  return parts.join(', ') || t('common-items', { n: items.length });
}
