<!-- A state: a symbol and a word, never a colour alone. -->
<script lang="ts">
  import type { Outcome } from '../lib/terms';

  const { of }: { of: Outcome } = $props();
</script>

<span class="badge {of.tone}" data-tip={of.meaning}>
  <span aria-hidden="true">{of.symbol}</span>
  {of.name}
</span>

<style>
  .badge {
    flex: none;
    border-radius: 4px;
    padding: 1px 7px;
    background: var(--fill);
    color: var(--ink);
    font-size: 11.5px;
    font-weight: 600;
    white-space: nowrap;
  }
</style>
