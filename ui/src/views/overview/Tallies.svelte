<!-- A top ten. Each row opens its latest occurrence. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import type { Tally } from '../../lib/types';
  import Label from '../../parts/Label.svelte';

  const { title, tallies }: { title: string; tallies: Tally[] } = $props();
</script>

<section class="card stack tight">
  <div class="row">
    <h2 class="grow">{title}</h2>
    {#if tallies.length}<span class="dim small figure">{t('overview-total-tokens')}</span>{/if}
  </div>
  {#each tallies as { label, tokens: size, times, key, index } (label)}
    <button
      class="choice row"
      data-tip={label}
      style:--share="{(size / (tallies[0]?.tokens || 1)) * 100}%"
      onclick={() => app.openSession(key, { tab: 'conversation', message: index })}
    >
      <Label text={label} />
      <span class="dim small figure">{t('overview-times', { n: times })}</span>
      {#if size}<span class="figure size">{tokens(size)}</span>{/if}
    </button>
  {:else}
    <p class="dim">{t('overview-none')}</p>
  {/each}
</section>

<style>
  .choice {
    border-radius: 4px;
    padding: 2px 6px;
    background-image: linear-gradient(to right, var(--raised) var(--share), transparent 0);
  }
  .size {
    min-width: 44px;
    text-align: end;
  }
</style>
