<!-- A match among the words around it. -->
<script lang="ts">
  import type { Mark } from '../lib/types';

  const { parts }: { parts: [Mark, string][] } = $props();
</script>

<!-- prettier-ignore -->
<span class="breaks">{#each parts as [mark, text], at (at)}{#if mark === 'said'}<mark class="doubt">{text}</mark>{:else}<span class="dim">{text}</span>{/if}{/each}</span>

<style>
  mark {
    border-radius: 3px;
    background: var(--fill);
    color: var(--ink);
  }
</style>
