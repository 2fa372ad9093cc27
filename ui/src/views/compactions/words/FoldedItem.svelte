<!-- One item of an opened fold. A click shows its text. -->
<script lang="ts">
  import { ask } from '../../../lib/backend';
  import { tokens } from '../../../lib/format';
  import { query } from '../../../lib/query.svelte';
  import { hue, term } from '../../../lib/terms';
  import type { Routed } from '../../../lib/types';
  import FateLabel from '../../../parts/FateLabel.svelte';
  import PagedText from '../../../parts/PagedText.svelte';
  import { tileName } from '../../../parts/treemap/tree';
  import { useSession } from '../../../state/session.svelte';
  import { useReading } from './reading.svelte';

  const { item, side }: { item: Routed; side: 'before' | 'after' } = $props();
  const { session, hasConversation } = useSession();
  const reading = useReading();
  const key = $derived(`${side}-item-${item.id}`);
  const open = $derived(reading.unfolded.has(key));
  const which = $derived({
    session,
    moment: side === 'before' ? { before: reading.index } : { after: reading.index },
    id: item.id,
  });
  const detail = query('detail', () => (open ? { ...which, from: 0 } : null));
</script>

<button
  class="row small item"
  disabled={!hasConversation}
  aria-expanded={open}
  onclick={() => reading.toggle(key)}
>
  <span class="swatch" style:--hue={hue(item.family)}></span>
  <span class="grow clip">{tileName(item)}</span>
  {#if side === 'before'}<FateLabel fate={item.fate} route={term(`route-${item.route}`)} />{/if}
  <span class="dim figure size">{tokens(item.tokens)}</span>
</button>
{#if detail.value}
  {const { text, image, why } = $derived(detail.value)}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="well scroll" tabindex="0">
    {#if image}
      <img src={image} alt={item.label} />
    {:else if text.total_bytes}
      <PagedText
        first={text}
        markdown={item.category === 'reply' || item.category === 'summary'}
        more={async (from) => (await ask('detail', { ...which, from })).text}
      />
    {:else}
      <span class="dim">{why}</span>
    {/if}
  </div>
{:else if detail.error}
  <p class="notice bad">{detail.error}</p>
{/if}

<style>
  button {
    width: 100%;
    padding: 3px 11px 3px 22px;
  }
  button:hover {
    background: var(--raised);
  }
  .size {
    width: 36px;
    text-align: end;
  }
  .well {
    max-height: 45vh;
    margin: 0 8px 6px 22px;
  }
  img {
    max-width: 100%;
  }
</style>
