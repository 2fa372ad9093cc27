<!-- Lets the user correct the two limits that no transcript states. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import type { Limits, LimitSource } from '../../lib/types';
  import Dialog from '../../parts/Dialog.svelte';

  const { limits, onclose }: { limits: Limits; onclose: () => void } = $props();
  let size = $derived(limits.window);
  let line = $derived(limits.auto_compact);
  const sources: Record<LimitSource, string> = $derived({
    user: t('set by you'),
    session: t('inferred from this session'),
    client: t('from the client’s settings'),
    usual: t('usual for this model'),
    assumed: t('assumed for a model that is not known'),
    unknown: t('not known; please set it'),
  });
  const valid = $derived(
    Number.isInteger(size) && Number.isInteger(line) && line >= 1000 && line <= size && size <= 1e8,
  );

  function save(window: number | null, auto_compact: number | null): void {
    app.correctModel(limits.model, { window, auto_compact });
    onclose();
  }
</script>

<Dialog
  title={t('Limits for {model}', { model: limits.model })}
  {onclose}
  onenter={() => valid && save(size, line)}
>
  <p class="dim">
    {t('Few transcripts state these. A correction holds for every session on this model.')}
  </p>
  <label class="row">
    <span class="grow">
      {t('Window size')} <span class="dim small">{sources[limits.window_source]}</span>
    </span>
    <input type="number" step="1000" bind:value={size} />
  </label>
  <label class="row">
    <span class="grow">
      {t('Auto-compact at')} <span class="dim small">{sources[limits.auto_compact_source]}</span>
    </span>
    <input type="number" step="1000" bind:value={line} />
  </label>
  {#if !valid}<p class="notice bad">
      {t('Give whole numbers of tokens from 1,000, with the line inside the window.')}
    </p>{/if}
  {#snippet actions()}
    <button class="button primary" disabled={!valid} onclick={() => save(size, line)}>
      {t('Save')}
    </button>
    <button class="button" onclick={() => save(null, null)}>{t('Use the estimates')}</button>
  {/snippet}
</Dialog>
