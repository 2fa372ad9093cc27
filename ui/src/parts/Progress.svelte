<!-- How far the first reading of the transcripts has come. -->
<script lang="ts">
  import { on } from '../lib/backend';
  import { t } from '../lib/words';

  let [done, all] = $state([0, 0]);
  $effect(() => on('reading', (counts) => ([done, all] = counts)));
</script>

{#if all > 1}
  <p>{t('common-reading-sessions', { done, all })}</p>
  <progress value={done} max={all}></progress>
{:else}
  {t('common-looking-for-sessions')}
{/if}
