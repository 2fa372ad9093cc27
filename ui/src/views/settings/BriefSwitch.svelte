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
  const payer = query('payer', () => ({}));
  const lacksHook = $derived(installed.value?.some(({ part, works }) => part === 'hook' && !works));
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
      'Each time, your messages and the replies go through Claude Code to its provider, with secrets masked. That is a request of about 15,000 tokens, even while ctxscope is closed.',
    )}
    {payer.value}
  </p>
  {#if isOn && lacksHook}
    <p class="notice doubt">
      {t('This needs the hook. Install it in Settings, under “Inside Claude Code”.')}
    </p>
  {/if}
</div>

<style>
  p {
    margin-left: 21px;
  }
</style>
