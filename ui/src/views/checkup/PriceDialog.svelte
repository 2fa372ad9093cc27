<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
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
    ['input', t('Other input')],
    ['output', t('Output')],
    ['read', t('Cache reads')],
    ['write_5m', t('Cache writes, for 5 minutes')],
    ['write_1h', t('Cache writes, for an hour')],
  ];
  const valid = $derived(
    Object.values(edited).every((value) => Number.isFinite(value) && value >= 0),
  );

  function save(price: Price | null): void {
    app.correctModel(model, { price });
    onclose();
  }
</script>

<Dialog title={t('Prices for {model}', { model })} {onclose} onenter={() => valid && save(edited)}>
  <p class="dim">{t('US dollars for a million tokens.')}</p>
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
      {t('Save')}
    </button>
    <button class="button" onclick={() => save(null)}>{t('Use the built-in prices')}</button>
  {/snippet}
</Dialog>
