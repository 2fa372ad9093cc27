<script lang="ts">
  import { t } from '../../lib/phrase';
  import { fates } from '../../lib/terms';
  import { ageHue, toneHue, type Colouring } from './look';

  const { colouring }: { colouring: Colouring } = $props();
  const entries = $derived(
    colouring === 'age'
      ? [
          { hue: ageHue(1), text: t('oldest'), tip: undefined },
          { hue: ageHue(0), text: t('newest'), tip: undefined },
        ]
      : Object.values(fates()).map(({ tone, symbol, name, meaning }) => ({
          hue: toneHue(tone),
          text: `${symbol} ${name}`,
          tip: meaning,
        })),
  );
</script>

{#if colouring !== 'kind'}
  <p class="row wrap small dim">
    {#each entries as { hue, text, tip } (text)}
      <span class="row" data-tip={tip}><span class="swatch" style:--hue={hue}></span>{text}</span>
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
</style>
