<!-- A sentence of the verdict, with its counts in the colours of their fates. -->
<script lang="ts">
  import { fates } from '../../lib/terms';
  import type { Fate, Stressed } from '../../lib/types';

  const { of, onpick }: { of: Stressed; onpick?: () => void } = $props();
  const pieces = $derived.by(() => {
    let rest = of.sentence;
    const all = of.stresses.flatMap(([fate, text]): [Fate | null, string][] => {
      const at = rest.indexOf(text);
      if (at < 0) return [];
      const before = rest.slice(0, at);
      // A full stop goes with it, or it could wrap alone.
      const stressed = rest.slice(
        at,
        at + text.length + Number(/^[.,]/.test(rest.slice(at + text.length))),
      );
      rest = rest.slice(at + stressed.length);
      return [
        [null, before],
        [fate, stressed],
      ];
    });
    return [...all, [null, rest] as const];
  });
</script>

{#each pieces as [fate, text], at (at)}{#if !fate}{text}{:else if onpick}<button
      class="inked {fates()[fate].tone}"
      onclick={onpick}
    >
      <b>{text}</b>
    </button>{:else}<span class="inked {fates()[fate].tone}">{text}</span>{/if}{/each}

<style>
  button:hover {
    text-decoration: underline;
  }
</style>
