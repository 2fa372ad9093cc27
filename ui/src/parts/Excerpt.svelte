<!-- A match among the words around it. -->
<script lang="ts">
  import type { Mark } from '../lib/types';

  const { parts }: { parts: [Mark, string][] } = $props();
</script>

<!-- prettier-ignore -->
<span class="breaks">{#each parts as [mark, text], at (at)}{#if mark === 'said'}<mark>{text}</mark>{:else}<span class="dim">{text}</span>{/if}{/each}</span>
