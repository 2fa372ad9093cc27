<!-- A piece of a message, with its bold and code drawn as such. All else stays as it was typed. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

<!-- prettier-ignore -->
{#each text.split(/(\*\*[^*\n]+\*\*|`[^`\n]+`)/) as part, at (at)}{#if at % 2 === 0}{part}{:else if part.startsWith('`')}<code>{part.slice(1, -1)}</code>{:else}<b>{part.slice(2, -2).replaceAll('`', '')}</b>{/if}{/each}
