<!-- The window before a compaction as a treemap, coloured by fate. Every item can be read. -->
<script lang="ts">
  import { sum, tokens } from '../../lib/format';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import type { Diff } from '../../lib/types';
  import Label from '../../parts/Label.svelte';
  import Crumbs from '../context/Crumbs.svelte';
  import Inspector from '../context/Inspector.svelte';
  import Legend from '../context/Legend.svelte';
  import TileMap from '../context/TileMap.svelte';
  import { growTree, mainTiles, tileName, trail } from '../../parts/treemap/tree';
  import { useReading } from './words/reading.svelte';

  const { diff, index }: { diff: Diff; index: number } = $props();
  const LISTED = 40;
  const { zoom } = useReading().bookmark;
  const fates = $derived(new Map(diff.items.map((item) => [item.id, item])));
  const total = $derived(sum(diff.items, (item) => item.tokens));
  const crumbs = $derived(trail(growTree(diff.items), zoom.group));
  const root = $derived(crumbs.at(-1));
  const tile = $derived(fates.get(zoom.picked?.tile ?? ''));
  // Thoughts all have one name, and would crowd out what the user can tell apart.
  const gone = $derived(
    (root ? mainTiles(root) : []).filter(
      ({ id, category }) =>
        fates.get(id)?.fate === 'gone' && (category !== 'thinking' || crumbs.length > 1),
    ),
  );

  shortcuts({ Escape: () => zoom.back(crumbs) });
</script>

{#if root}
  <div class="split grow">
    <div class="stack">
      <div class="row">
        <Crumbs {crumbs} onzoom={(id) => (zoom.group = id)} /><Legend colouring="fate" />
      </div>
      <TileMap {root} scene={{ colouring: 'fate', total, request: 0, oldest: 0, fates }} {zoom} />
      {#if diff.before && total > diff.before && tokens(total) !== tokens(diff.before)}
        <p class="dim small">
          {t('compaction-since-request', { before: tokens(diff.before), size: tokens(total) })}
        </p>
      {/if}
    </div>
    {#if tile}
      <Inspector
        {tile}
        tiles={diff.items}
        moment={{ before: index }}
        fate={tile}
        compaction={index}
      />
    {:else}
      <aside class="card stack tight scroll">
        <h2>{t('compaction-largest-left-out')}</h2>
        {#each gone.slice(0, LISTED) as item (item.id)}
          <button class="choice row item" onclick={() => (zoom.picked = { tile: item.id })}>
            <Label text={tileName(item)} />
            <span class="dim figure">{tokens(item.tokens)}</span>
          </button>
        {:else}
          <p class="dim">{t('compaction-none-left-out')}</p>
        {/each}
        {#if gone.length > LISTED}
          <p class="dim small">{t('compaction-zoom-for-more', { n: gone.length - LISTED })}</p>
        {/if}
      </aside>
    {/if}
  </div>
{/if}

<style>
  .split {
    grid-template-columns: 1fr clamp(250px, 30%, 460px);
  }
  .choice {
    display: flex;
    padding: 3px 6px;
  }
</style>
