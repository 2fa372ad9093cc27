/** What the user is told about each question to a model. */
import { t } from '../../lib/phrase';
import type { Topic } from '../../lib/types';

export function wordsFor(topic: Topic): Record<'title' | 'purpose' | 'sent' | 'remove', string> {
  if ('review' in topic)
    return {
      title: t('Review compaction #{n}', { n: topic.review + 1 }),
      purpose: t(
        'A model reads both sides and says which losses matter. Each thing that it quotes is then looked up in the transcript.',
      ),
      sent: t(
        'Your messages, the replies, a line for each tool call, the summary and the instruction files, with secrets masked. No tool’s output.',
      ),
      remove: t('Remove the review'),
    };
  if ('brief' in topic)
    return {
      title: t('Ask what still applies'),
      purpose: t(
        'A model reads the conversation and picks the sentences that must not be forgotten. That list is called a brief. Each sentence is then looked up in the transcript.',
      ),
      sent: t(
        'Your messages, the replies and a line for each tool call, with secrets masked. No tool’s output.',
      ),
      remove: t('Remove the brief'),
    };
  return {
    title: t('Find rules with my model'),
    purpose: t(
      'A model picks your lasting rules, tells which say the same, and finds where a file says otherwise. Each quotation is then looked up.',
    ),
    sent: t(
      'Your messages in this agent’s last 20 sessions here, and its instruction files, with secrets masked.',
    ),
    remove: t('Forget what it found'),
  };
}
