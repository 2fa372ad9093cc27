<!-- Stands in for the inspector until an item is chosen. -->
<script lang="ts">
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { hue } from '../../lib/terms';
  import type { Tile } from '../../lib/types';
  import Label from '../../parts/Label.svelte';
  import { tileName } from '../../parts/treemap/tree';

  const { tiles, gone, onpick }: { tiles: Tile[]; gone: boolean; onpick: (id: string) => void } =
    $props();
</script>

<aside class="card stack scroll">
  {#if gone}<p class="notice neutral">
      {t('context-item-absent')}
    </p>{/if}
  <h2>{t('context-largest')}</h2>
  <div class="list">
    {#each tiles.slice(0, 12) as tile (tile.id)}
      <button class="choice row" onclick={() => onpick(tile.id)}>
        <span class="swatch" style:--hue={hue(tile.family)}></span>
        <Label text={tileName(tile)} />
        <span class="dim figure">{tokens(tile.tokens)}</span>
      </button>
    {/each}
  </div>
  <p class="dim small">
    {t('context-hint')}
  </p>
</aside>

<style>
  .list {
    margin-inline: -8px;
  }
  .choice {
    padding: 5px 8px;
  }
</style>
