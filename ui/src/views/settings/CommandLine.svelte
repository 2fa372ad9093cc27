<!-- Whether a terminal finds `ctxscope`, and a button that makes it. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { homePath } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';

  const asked = query('on_path', () => ({}));
  const found = $derived(asked.value);
</script>

{#if found === 'no'}
  <div class="row">
    <p class="dim grow">{t('settings-not-on-path')}</p>
    <button class="button" onclick={() => app.change(ask('put_on_path', {}))}>
      {t('settings-put-on-path')}
    </button>
  </div>
{:else if found && 'at' in found}
  <p class="breaks"><span class="good inked">✓</span> <code>{homePath(found.at)}</code></p>
{:else if found}
  <p class="breaks">
    <code>{homePath(found.maybe)}</code>
    <span class="dim">{t('settings-path-hint')}</span>
  </p>
{/if}
