/** The words for a statement's kind and fate, and which list it belongs in. */
import { t } from '../../lib/phrase';
import { outcome, type Outcome } from '../../lib/terms';
import type { Fate, Finding, Kind, Moot, Remark, Verdict } from '../../lib/types';
import { sum } from '../../lib/format';

export const fates = (): Record<Fate | 'restored', Outcome> => ({
  kept: outcome('good', '✓', t('kept'), t('The window after the compaction still says this.')),
  partial: outcome(
    'doubt',
    '◐',
    t('partial'),
    t('The subject survived, but a part of it did not.'),
  ),
  lost: outcome('bad', '✕', t('lost'), t('Nothing in the window after the compaction says this.')),
  unsure: outcome(
    'neutral',
    '?',
    t('unsure'),
    t('The words alone do not tell. Compare the two texts.'),
  ),
  restored: outcome('good', '↩', t('restored'), t('It was said again after the compaction.')),
});

export const kinds = (): Record<Kind, string> => ({
  rule: t('Your rule'),
  correction: t('Your correction'),
  task: t('Open task'),
  error: t('Unresolved error'),
  decision: t('Decision'),
  rejected: t('Rejected approach'),
  fact: t('Fact from you'),
  paste: t('Your paste'),
});

export const remarks = (): Record<Remark, string> => ({
  condition: t('condition missing'),
  number: t('number missing'),
  reason: t('reason missing'),
  negation: t('negation missing'),
  detail: t('details missing'),
  'other-language': t('the summary is in another language'),
  reworded: t('may be there in other words'),
  'summary-unreadable': t('the summary cannot be read'),
});

export const moots = (): Record<Moot, string> => ({
  withdrawn: t('withdrawn'),
  superseded: t('superseded'),
  finished: t('finished'),
});

export const fateOf = ({ fate, restored }: Finding): Outcome =>
  fates()[restored === null ? fate : 'restored'];

/** A restored finding stays in this list, so that the user sees it turn. */
export const needsALook = ({ important, fate, dismissed }: Finding): boolean =>
  important && fate !== 'kept' && !dismissed;

export const isOpenLoss = (finding: Finding): boolean =>
  needsALook(finding) && finding.fate !== 'unsure' && finding.restored === null;

export const losses = (verdict: Verdict): number => sum(verdict.lost, ([, count]) => count);

export function briefly(verdict: Verdict): string {
  if (losses(verdict)) return t('{n} lost', { n: losses(verdict) });
  return verdict.unsure ? t('{n} unsure', { n: verdict.unsure }) : t('no loss');
}
