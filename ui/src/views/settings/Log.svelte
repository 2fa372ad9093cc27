<!-- The log of failures, to read or to pass on. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import Status from '../../parts/Status.svelte';

  let open = $state(false);
  const log = query('log', () => (open ? {} : null));
  const [path, text] = $derived(log.value ?? ['', '']);
</script>

<div class="row">
  <p class="dim grow">
    {t('ctxscope writes down what fails. The log has none of your sessions’ text.')}
  </p>
  <button class="button" onclick={() => (open = true)}>{t('Open the log')}</button>
</div>
{#if open}
  <Dialog title={t('The log of failures')} width={900} onclose={() => (open = false)}>
    {#if text}
      <code class="dim breaks">{path}</code>
      <pre class="well" {@attach (all) => all.scrollIntoView({ block: 'end' })}>{text}</pre>
    {:else}
      <Status error={log.error} empty={log.value && t('Nothing has failed')} />
    {/if}
    {#snippet actions()}
      <button class="button" disabled={!text} onclick={() => app.copy(text)}>{t('Copy')}</button>
    {/snippet}
  </Dialog>
{/if}
