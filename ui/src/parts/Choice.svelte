<!-- A few buttons of which one is pressed. -->
<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    options: { value: Value; name: string; count?: number; tip?: string; disabled?: boolean }[];
    value: Value;
  }
  let { label, options, value = $bindable() }: Props = $props();
</script>

<div class="row wrap" role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      class="button"
      aria-pressed={option.value === value}
      disabled={option.disabled}
      data-tip={option.tip}
      onclick={() => (value = option.value)}
    >
      {option.name}
      {#if option.count !== undefined}<span class="dim">{option.count}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    flex: 0 1 auto;
    gap: 6px;
  }
</style>
