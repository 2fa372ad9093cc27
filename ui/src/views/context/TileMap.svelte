<!-- A window's treemap. What is unrecorded has no parts to show, so it is a strip below the map. -->
<script lang="ts">
  import { percent, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { term } from '../../lib/terms';
  import Treemap from '../../parts/treemap/Treemap.svelte';
  import { look, type Scene } from './look';
  import type { Branch } from '../../parts/treemap/tree';
  import type { Zoom } from '../../state/zoom.svelte';

  const { root, scene, zoom }: { root: Branch; scene: Scene; zoom: Zoom } = $props();
  const strip = $derived(
    root.children.length > 1
      ? root.children.find(({ id }) => id === 'window/unrecorded')
      : undefined,
  );
  const rest = $derived({ ...root, children: root.children.filter((child) => child !== strip) });
</script>

<div class="stack tight grow" data-chart="treemap">
  <div class="grow">
    <Treemap
      root={rest}
      look={(node, role) => look(node, role, scene)}
      selected={zoom.picked?.node}
      onpick={(node) => zoom.pick(node)}
    />
  </div>
  {#if strip}
    <button
      class="unrecorded"
      aria-pressed={zoom.picked?.node === strip.id}
      data-tip={term('family-unrecorded').meaning}
      onclick={() => zoom.pick(strip)}
    >
      <span class="row">
        <b class="figure">{t('family-unrecorded')}</b>
        <span class="figure">{tokens(strip.size)} · {percent(strip.size, scene.total)}</span>
        <span class="dim grow clip">{t('context-hidden')}</span><span aria-hidden="true">›</span>
      </span>
      <span class="dim clip guess">
        {t('context-hidden-probably', { what: strip.tiles.map(({ label }) => label).join(' · ') })}
      </span>
    </button>
  {/if}
</div>

<style>
  .unrecorded {
    --stripe: color-mix(in srgb, var(--unrecorded) 16%, transparent);
    padding: 4px 8px;
    background:
      repeating-linear-gradient(135deg, transparent 0 7px, var(--stripe) 7px 9px), var(--stripe);
    font-size: 12px;
  }
  .guess {
    display: block;
  }
  .unrecorded:hover,
  .unrecorded[aria-pressed='true'] {
    outline: 2px solid var(--text);
    outline-offset: -2px;
  }
</style>
