<!-- A fate: a symbol and a word, never a colour alone. Its route is the detail. -->
<script lang="ts">
  import { type Term, type Tone, ofFate } from '../lib/terms';
  import type { Fate } from '../lib/types';

  const { fate, route, tone }: { fate: Fate; route?: Term; tone?: Tone } = $props();
  const { tone: usual, symbol, name, meaning } = $derived(ofFate(fate));
</script>

<span class="fate small figure {tone ?? usual}" data-tip={route?.meaning ?? meaning}>
  <b class="inked"><span aria-hidden="true">{symbol}</span> {name}</b>
  {#if route?.name}<span class="dim">· {route.name}</span>{/if}
</span>
