<!-- The few words that everything else rests on. -->
<script lang="ts">
  import { t } from '../lib/words';

  const lines = [
    [t('primer-context'), t('primer-context-meaning')],
    [t('event-compaction'), t('primer-compaction-meaning')],
    [t('primer-token'), t('primer-token-meaning')],
    [t('primer-request'), t('primer-request-meaning')],
  ];
</script>

<div class="stack primer">
  {#each lines as [word, meaning] (word)}<p><b>{word}.</b> {meaning}</p>{/each}
</div>

<style>
  .primer {
    gap: 6px;
    border-radius: 7px;
    padding: 9px 10px;
    background: var(--raised);
  }
</style>
