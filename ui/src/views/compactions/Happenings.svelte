<!-- Tool calls in order, each a link into the conversation. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { clock } from '../../lib/format';
  import type { Happening } from '../../lib/types';

  const { all }: { all: Happening[] } = $props();
</script>

{#each all as { index, time, tool, label, failure } (index)}
  <button
    class="clip"
    data-tip={[label, failure].filter(Boolean).join('\n')}
    onclick={() => app.showMessage(index)}
  >
    <code>
      <span class="dim">{time ? clock(time) : ''}</span>
      {tool}
      {label}
      {#if failure}<span class="bad inked">✕ {failure}</span>{/if}
    </code>
  </button>
{/each}

<style>
  button:hover {
    text-decoration: underline;
  }
</style>
