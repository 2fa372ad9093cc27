<script lang="ts">
  import { t } from '../../lib/phrase';
  import { routes } from '../../lib/terms';
  import { ageHue, TONE_HUES, type Colouring } from './look';

  const { colouring }: { colouring: Colouring } = $props();
  const entries = $derived(
    colouring === 'age'
      ? [
          { hue: ageHue(1), text: t('oldest'), tip: undefined },
          { hue: ageHue(0), text: t('newest'), tip: undefined },
        ]
      : Object.values(routes())
          .slice(0, -1)
          .map(({ tone, symbol, name, meaning }) => ({
            hue: TONE_HUES[tone],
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
