<!-- One finding: a card, or for a small one a line that opens. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dollars, dotted, tokenCount } from '../../lib/format';
  import { t } from '../../lib/words';
  import { outcome } from '../../lib/terms';
  import type { Advice, Target } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';

  const { advice, onfollow }: { advice: Advice; onfollow: (target: Target) => void } = $props();
  const { urgency, title, detail, remedy, evidence, more } = $derived(advice);
  const badges = {
    high: outcome('bad', '!', t('checkup-urgent'), t('checkup-urgent-tip')),
    medium: outcome('doubt', '▲', t('checkup-worthwhile'), t('checkup-worthwhile-tip')),
  };
  const saving = $derived(
    dotted(
      advice.tokens && tokenCount(advice.tokens),
      (advice.dollars ?? 0) >= 0.05 && `≈\u00a0${dollars(advice.dollars)}`,
    ),
  );
  const stake = $derived(saving && t('checkup-could-save', { what: saving }));
</script>

{#snippet body()}
  <p class="breaks">{detail}</p>
  {#if remedy}
    <div class="row well">
      <pre class="grow">{remedy}</pre>
      <button class="button" onclick={() => app.copy(remedy)}>{t('common-copy')}</button>
    </div>
  {/if}
  {#if evidence.length}<h3>{t('checkup-where')}</h3>{/if}
  <div class="evidence small">
    {#each evidence as { label, target }, at (at)}
      <button class="link clip" data-tip={label} onclick={() => onfollow(target)}>{label}</button>
    {/each}
    {#if more}<span class="dim">{t('common-more', { n: more })}</span>{/if}
  </div>
{/snippet}

{#if urgency === 'low'}
  <details class="advice">
    <summary>{title} <span class="dim">{stake && `· ${stake}`}</span></summary>
    <div class="stack inside">{@render body()}</div>
  </details>
{:else}
  <section class="card stack advice">
    <div class="row">
      <Badge of={badges[urgency]} />
      <h2 class="grow breaks">{title}</h2>
      <span class="dim figure" data-tip={t('checkup-stake-tip')}>
        {stake}
      </span>
    </div>
    {@render body()}
  </section>
{/if}

<style>
  .advice,
  .inside {
    gap: 6px;
  }
  .inside {
    margin: 6px 0 6px 14px;
  }
  .evidence {
    display: grid;
    grid-template-columns: 1fr 1fr;
    column-gap: 14px;
  }
  .well {
    padding-block: 6px;
  }
</style>
