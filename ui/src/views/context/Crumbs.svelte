<!-- The way down to the group that the treemap is zoomed into. -->
<script lang="ts">
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import type { Branch } from '../../parts/treemap/tree';

  const { crumbs, onzoom }: { crumbs: Branch[]; onzoom: (id: string) => void } = $props();
</script>

<nav class="row grow crumbs" aria-label={t('context-zoom')}>
  {#each crumbs as crumb (crumb.id)}
    {#if crumb === crumbs.at(-1)}
      <span class="clip">{crumb.name} <span class="dim">{tokens(crumb.size)}</span></span>
    {:else}
      <button class="link clip" onclick={() => onzoom(crumb.id)}>{crumb.name}</button>
      <span class="dim">›</span>
    {/if}
  {/each}
</nav>

<style>
  nav {
    gap: 6px;
  }
</style>
