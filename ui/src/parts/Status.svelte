<!-- What a panel shows in place of its content: an error, a wait, or that there is nothing. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../lib/words';

  interface Props {
    error?: string;
    /** Why there is nothing. Without this or an error, the panel is waiting. */
    empty?: string;
    children?: Snippet;
  }
  const { error, empty, children }: Props = $props();
</script>

<div class="status stack grow" role={error ? 'alert' : 'status'}>
  {#if error}
    <h2>{t('common-unreadable')}</h2>
    <p class="notice bad">{error}</p>
  {:else if empty}
    <h2>{empty}</h2>
    <div class="dim stack breaks">{@render children?.()}</div>
  {:else}
    <div class="dim waiting">
      {#if children}{@render children()}{:else}{t('common-reading')}{/if}
    </div>
  {/if}
</div>

<style>
  .status {
    align-items: center;
    justify-content: center;
    padding: 24px;
    text-align: center;
  }
  .status > * {
    align-items: center;
    max-width: min(520px, 100%);
  }
  /* A short wait is better not seen. */
  .waiting {
    animation: appear 0.2s 0.15s backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
