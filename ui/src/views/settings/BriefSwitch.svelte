<!-- Has the hook ask for a brief before each compaction. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';

  const isOn = $derived(!!app.settings?.review.briefs);
  const installed = query('installed', () => ({ project: app.folder ?? null }));
  const clients = query('clients', () => ({}));
  const hooked = $derived(installed.value?.filter(({ part, works }) => part === 'hook' && works));
  const paying = $derived(
    app.settings?.review.through
      ? [app.settings.review.through]
      : hooked?.map(({ agent }) => agent),
  );
  const payers = $derived(clients.value?.filter(({ agent }) => paying?.includes(agent)) ?? []);
</script>

<div class="stack tight">
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => isOn, (briefs) => app.saveSettings({ review: { briefs } })}
    />
    {t('protection-brief')}
  </label>
  <p class="dim small">
    {t('protection-brief-about')}
    {#each payers as { agent, payer } (agent)}
      <br />{t('ask-who-pays')}: {payer}
    {:else}{t('protection-brief-payer')}{/each}
  </p>
  {#if isOn && hooked?.length === 0}
    <p class="notice doubt">
      {t('protection-brief-needs')}
    </p>
  {/if}
</div>

<style>
  p {
    margin-left: 21px;
  }
</style>
