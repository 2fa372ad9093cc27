<!-- One compaction: the window before and after, and where each item went. -->
<script lang="ts">
  import { clock, dotted, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { caveats, triggers } from '../../lib/terms';
  import type { Diff, Route } from '../../lib/types';
  import Bars from './Bars.svelte';
  import Items from './Items.svelte';
  import SummaryDialog from './SummaryDialog.svelte';

  const { diff, index }: { diff: Diff; index: number } = $props();
  let route = $state<Route>('dropped');
  let summaryOpen = $state(false);
</script>

<div class="row">
  <h2 class="figure">{t('Compaction #{n}', { n: index + 1 })}</h2>
  <span class="dim grow clip">
    {dotted(
      triggers()[diff.trigger],
      diff.time && clock(diff.time),
      diff.before && diff.after && `${tokens(diff.before)} → ${tokens(diff.after)}`,
    )}
  </span>
  <button class="button" disabled={diff.summary === null} onclick={() => (summaryOpen = true)}>
    {t('Read the summary')}
  </button>
</div>
<Bars {diff} onpick={(picked) => (route = picked)} />
{#if diff.caveats.length}<p class="notice neutral">
    {diff.caveats.map((caveat) => caveats()[caveat]).join(' ')}
  </p>{/if}
<Items {diff} {index} bind:route />
{#if summaryOpen && diff.summary !== null}
  <SummaryDialog item={diff.summary} {index} onclose={() => (summaryOpen = false)} />
{/if}
