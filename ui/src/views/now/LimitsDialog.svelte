<!-- Lets the user correct the two limits that no transcript states. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/words';
  import type { Limits } from '../../lib/types';
  import Dialog from '../../parts/Dialog.svelte';

  const { limits, onclose }: { limits: Limits; onclose: () => void } = $props();
  let size = $derived(limits.window);
  let line = $derived(limits.auto_compact);

  const valid = $derived(
    Number.isInteger(size) && Number.isInteger(line) && line >= 1000 && line <= size && size <= 1e8,
  );

  function save(window: number | null, auto_compact: number | null): void {
    app.correctModel(limits.model, { window, auto_compact });
    onclose();
  }
</script>

<Dialog
  title={t('limits-title', { model: limits.model })}
  {onclose}
  onenter={() => valid && save(size, line)}
>
  <p class="dim">
    {t('limits-about')}
  </p>
  <label class="row">
    <span class="grow">
      {t('limits-window')} <br /><span class="dim small">{t(`limit-${limits.window_source}`)}</span>
    </span>
    <input type="number" step="1000" bind:value={size} />
  </label>
  <label class="row">
    <span class="grow">
      {t('limits-line')} <br /><span class="dim small">
        {t(`limit-${limits.auto_compact_source}`)}
      </span>
    </span>
    <input type="number" step="1000" bind:value={line} />
  </label>
  {#if !valid}<p class="notice bad">
      {t('limits-invalid')}
    </p>{/if}
  {#snippet actions()}
    <button class="button primary" disabled={!valid} onclick={() => save(size, line)}>
      {t('common-save')}
    </button>
    <button class="button" onclick={() => save(null, null)}>{t('limits-reset')}</button>
  {/snippet}
</Dialog>
