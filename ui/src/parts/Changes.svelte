<!-- Lines of a diff, each after its sign. -->
<script lang="ts">
  const { lines }: { lines: string[] } = $props();
</script>

<div class="well">
  {#each lines as line, at (at)}
    <pre class={{ good: line.startsWith('+'), bad: line.startsWith('-') }}>{line}</pre>
  {/each}
</div>

<style>
  .good,
  .bad {
    background: var(--fill);
    color: var(--ink);
  }
</style>
