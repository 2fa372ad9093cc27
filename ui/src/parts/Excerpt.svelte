<!-- A statement or a match, among the words around it. -->
<script lang="ts">
  import type { Mark } from '../lib/types';

  const { parts, match = false }: { parts: [Mark, string][]; match?: boolean } = $props();
</script>

<span class={['breaks', { lines: !match }]}>
  {#each parts as [mark, text], at (at)}{#if mark === 'missing'}<mark class="bad">
        {text}
      </mark>{:else if match && mark === 'said'}<mark class="doubt">{text}</mark>{:else}<span
        class={{ dim: mark === 'around' }}
      >
        {text}
      </span>{/if}{/each}
</span>

<style>
  .lines {
    white-space: pre-line;
  }
  mark {
    border-radius: 3px;
    background: var(--fill);
    color: var(--ink);
  }
  .bad {
    text-decoration: underline dotted;
  }
</style>
