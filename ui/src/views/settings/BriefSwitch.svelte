<!-- Has the hook ask for a brief before each compaction. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';

  const isOn = $derived(!!app.settings?.review.briefs);
  const installed = query(
    'installed',
    () => ({ project: app.folder ?? null }),
    () => app.revision,
  );
  const clients = query('clients', () => ({}));
  const hooked = $derived(installed.value?.filter(({ part, works }) => part === 'hook' && works));
  const paying = $derived(
    app.settings?.review.through
      ? [app.settings.review.through]
      : hooked?.map(({ agent }) => agent),
  );
</script>

<div class="stack tight">
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => isOn, (briefs) => app.saveSettings({ review: { briefs } })}
    />
    {t('Before each compaction, ask what still applies, and give that back to the agent')}
  </label>
  <p class="dim small">
    {t(
      'Each time, your messages and the replies go through the agent to its provider, with secrets masked. That is a request of about 15,000 tokens, even while ctxscope is closed.',
    )}
    {clients.value
      ?.filter(({ agent }) => !paying?.length || paying.includes(agent))
      .map(({ payer }) => payer)
      .join(' ')}
  </p>
  {#if isOn && hooked?.length === 0}
    <p class="notice doubt">
      {t('This needs the hook. Switch it on in Settings, under “Inside your agents”.')}
    </p>
  {/if}
</div>

<style>
  p {
    margin-left: 21px;
  }
</style>
