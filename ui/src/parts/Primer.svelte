<!-- The few words that everything else rests on. -->
<script lang="ts">
  import { t } from '../lib/words';

  const { isWhole = false }: { isWhole?: boolean } = $props();
  const first = [
    [t('common-session'), t('primer-session-meaning')],
    [t('primer-context'), t('primer-context-meaning')],
    [t('event-compaction'), t('primer-compaction-meaning')],
    [t('primer-token'), t('primer-token-meaning')],
    [t('primer-request'), t('primer-request-meaning')],
    [t('loss-file'), t('primer-memory-meaning')],
    [t('file-agent'), t('primer-subagent-meaning')],
  ];
  const further = [
    [t('primer-loss'), t('primer-loss-meaning')],
    [t('primer-note'), t('primer-note-meaning')],
    [t('primer-skill'), t('primer-skill-meaning')],
    [t('primer-pin'), t('primer-pin-meaning')],
    [t('protection-title'), t('protection-about')],
    [t('guard-list'), t('guard-about')],
    [t('family-reminders'), t('family-reminders.meaning')],
  ];
</script>

<div class="stack primer">
  {#each isWhole ? [...first, ...further] : first as [word, meaning] (word)}<p>
      <b>{word}.</b>
      {meaning}
    </p>{/each}
</div>

<style>
  .primer {
    gap: 6px;
    border-radius: 7px;
    padding: 9px 10px;
    background: var(--raised);
  }
</style>
