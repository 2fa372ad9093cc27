<script lang="ts">
  import type { Fate } from '../../lib/types';
  import type { Colouring } from '../../state/saved.svelte';
  import { t } from '../../lib/words';
  import { ofFate, FATES } from '../../lib/terms';
  import { ageHue, fateHue } from './look';

  const { colouring }: { colouring: Colouring } = $props();
  const entries = $derived(
    colouring === 'age'
      ? [
          { hue: ageHue(1), text: t('context-oldest'), tip: undefined },
          { hue: ageHue(0), text: t('context-newest'), tip: undefined },
        ]
      : (Object.keys(FATES) as Fate[]).map((fate) => {
          const { symbol, name, meaning } = ofFate(fate);
          return { hue: fateHue(fate), text: `${symbol} ${name}`, tip: meaning };
        }),
  );
</script>

{#if colouring !== 'kind'}
  <p class="row wrap small dim">
    {#each entries as { hue, text, tip } (text)}
      <span class="row" data-tip={tip}>
        <span class={['swatch', { striped: hue === fateHue('unknown') }]} style:--hue={hue}
        ></span>{text}
      </span>
    {/each}
  </p>
{/if}

<style>
  p {
    gap: 0 12px;
  }
  p > span {
    gap: 4px;
  }
  .striped {
    background: repeating-linear-gradient(135deg, transparent 0 2px, var(--dim) 2px 3px);
  }
</style>
