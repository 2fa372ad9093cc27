<!-- The log of failures, to read or to pass on. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import Status from '../../parts/Status.svelte';

  let open = $state(false);
  const log = query('log', () => (open ? {} : null));
  const [path, text] = $derived(log.value ?? ['', '']);
</script>

<div class="row">
  <p class="dim grow">
    {t('settings-log-about')}
  </p>
  <button class="button" onclick={() => (open = true)}>{t('settings-log-open')}</button>
</div>
{#if open}
  <Dialog title={t('settings-log-title')} width={900} onclose={() => (open = false)}>
    {#if text}
      <code class="dim breaks">{path}</code>
      <pre class="well" {@attach (all) => all.scrollIntoView({ block: 'end' })}>{text}</pre>
    {:else}
      <Status error={log.error} empty={log.value && t('settings-log-empty')} />
    {/if}
    {#snippet actions()}
      <button class="button" disabled={!text} onclick={() => app.copy(text)}>
        {t('common-copy')}
      </button>
    {/snippet}
  </Dialog>
{/if}
