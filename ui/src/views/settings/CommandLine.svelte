<!-- Whether a terminal finds `ctxscope`, and a button that makes it. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { homePath } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';

  const asked = query(
    'on_path',
    () => ({}),
    () => app.revision,
  );
  const found = $derived(asked.value);
</script>

{#if found === 'no'}
  <div class="row">
    <p class="dim grow">{t('A terminal does not find the ctxscope command yet.')}</p>
    <button class="button" onclick={() => app.change(ask('put_on_path', {}))}>
      {t('Put it on the PATH')}
    </button>
  </div>
{:else if found && 'at' in found}
  <p class="breaks"><span class="good inked">✓</span> <code>{homePath(found.at)}</code></p>
{:else if found}
  <p class="breaks">
    <code>{homePath(found.maybe)}</code>
    <span class="dim">{t('If a terminal does not find it, add its folder to your PATH.')}</span>
  </p>
{/if}
