<!-- A statement or a match, among the words around it. -->
<script lang="ts">
  import type { Mark } from '../lib/types';

  const { parts }: { parts: [Mark, string][] } = $props();
</script>

<span class="excerpt breaks">
  {#each parts as [mark, text], at (at)}{#if mark === 'missing'}<mark class="bad">
        {text}
      </mark>{:else}<span class={{ dim: mark === 'around' }}>{text}</span>{/if}{/each}
</span>

<style>
  .excerpt {
    white-space: pre-line;
  }
  mark {
    border-radius: 3px;
    background: var(--fill);
    color: var(--ink);
    text-decoration: underline dotted;
  }
</style>
