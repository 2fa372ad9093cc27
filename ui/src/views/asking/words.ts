/** What the user is told about each question to a model. */
import { t } from '../../lib/words';
import type { Topic } from '../../lib/types';

export function wordsFor(topic: Topic): Record<'title' | 'purpose' | 'sent' | 'remove', string> {
  if ('review' in topic)
    return {
      title: t('ask-review-title', { n: topic.review + 1 }),
      purpose: t('ask-review-purpose'),
      sent: t('ask-review-sent'),
      remove: t('ask-review-remove'),
    };
  if ('brief' in topic)
    return {
      title: t('ask-brief-title'),
      purpose: t('ask-brief-purpose'),
      sent: t('ask-brief-sent'),
      remove: t('ask-brief-remove'),
    };
  return {
    title: t('ask-rules-title'),
    purpose: t('ask-rules-purpose'),
    sent: t('ask-rules-sent'),
    remove: t('ask-rules-remove'),
  };
}
