<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/words';
  import type { Price } from '../../lib/types';
  import Dialog from '../../parts/Dialog.svelte';

  const { model, price, onclose }: { model: string; price: Price | null; onclose: () => void } =
    $props();
  const edited: Price = $state({
    input: 0,
    output: 0,
    write_5m: 0,
    write_1h: 0,
    read: 0,
    ...untrack(() => price),
  });
  const fields: [keyof Price, string][] = [
    ['input', t('cost-input')],
    ['output', t('cost-output')],
    ['read', t('cost-cache-read')],
    ['write_5m', t('cost-write-short')],
    ['write_1h', t('cost-write-long')],
  ];
  const valid = $derived(
    Object.values(edited).every((value) => Number.isFinite(value) && value >= 0),
  );

  function save(price: Price | null): void {
    app.correctModel(model, { price });
    onclose();
  }
</script>

<Dialog title={t('cost-prices-title', { model })} {onclose} onenter={() => valid && save(edited)}>
  <p class="dim">{t('cost-prices-unit')}</p>
  {#each fields as [field, name] (field)}
    <label class="row">
      <span class="grow">{name}</span><input
        type="number"
        min="0"
        step="any"
        bind:value={edited[field]}
      />
    </label>
  {/each}
  {#snippet actions()}
    <button class="button primary" disabled={!valid} onclick={() => save(edited)}>
      {t('common-save')}
    </button>
    <button class="button" onclick={() => save(null)}>{t('cost-prices-reset')}</button>
  {/snippet}
</Dialog>
