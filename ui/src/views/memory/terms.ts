import { t } from '../../lib/phrase';
import { outcome, type Outcome } from '../../lib/terms';
import type { FileKind, Loads } from '../../lib/types';

export const loadings = (): Record<Loads, Outcome> => ({
  start: outcome('good', '●', t('at start'), t('Sent with every request.')),
  'on-demand': outcome(
    'doubt',
    '◐',
    t('on demand'),
    t('Costs nothing until something brings it in.'),
  ),
  never: outcome('neutral', '○', t('never'), t('The model does not get it.')),
});

export const fileKinds = (): Record<FileKind, string> => ({
  managed: t('Managed'),
  user: t('Yours'),
  ancestor: t('Folder above'),
  project: t('Project'),
  local: t('Local'),
  rule: t('Rule'),
  nested: t('Nested'),
  import: t('Import'),
  'auto-memory': t('Auto memory'),
  topic: t('Topic'),
  skill: t('Skill'),
  agent: t('Agent'),
  settings: t('Settings'),
});
