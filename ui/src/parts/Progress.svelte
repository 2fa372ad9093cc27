<!-- How far the first reading of the transcripts has come. -->
<script lang="ts">
  import { on } from '../lib/backend';
  import { t } from '../lib/phrase';

  let [done, all] = $state([0, 0]);
  $effect(() => on('reading', (counts) => ([done, all] = counts)));
</script>

{#if all > 1}
  <p>{t('Reading transcripts: {done} of {all}', { done, all })}</p>
  <progress value={done} max={all}></progress>
{:else}
  {t('Looking for transcripts…')}
{/if}
