<!-- A session's tabs, and the chosen one's view. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import type { Tab } from '../../lib/place';
  import { shortcuts } from '../../lib/keys.svelte';
  import Knows from './Knows.svelte';
  import { useSession } from '../../state/session.svelte';

  const { tabs }: { tabs: { id: Tab; name: string; count?: number; body: Component }[] } = $props();
  const view = useSession();
  const current = $derived(tabs.find(({ id }) => id === app.place.tab) ?? tabs[0]);

  /** From a compaction, the conversation opens at its boundary. */
  function open(tab: Tab): void {
    const boundary = view.compactions[view.compaction]?.item;
    const isFromDiff = tab === 'conversation' && current?.id === 'compactions';
    if (isFromDiff && boundary !== undefined) app.showMessage(boundary);
    else app.go({ tab });
  }

  function stepCompaction(step: 1 | -1): void {
    const next = view.nextCompaction < 0 ? view.compactions.length : view.nextCompaction;
    view.showCompaction(
      current?.id === 'compactions' ? view.compaction + step : next + Math.min(0, step),
    );
  }

  shortcuts({
    ...Object.fromEntries(
      [1, 2, 3, 4, 5].map((digit) => [digit, () => open(tabs[digit - 1]?.id ?? app.place.tab)]),
    ),
    ',': () => stepCompaction(-1),
    '.': () => stepCompaction(1),
  });
</script>

<div class="row bar">
  <div class="row tabs" role="tablist">
    {#each tabs as tab (tab.id)}
      <button role="tab" aria-selected={tab === current} onclick={() => open(tab.id)}>
        {tab.name}
        {#if tab.count}<span class="small dim">{tab.count}</span>{/if}
      </button>
    {/each}
  </div>
  <Knows />
</div>
{#if current}
  <div class="stack grow" role="tabpanel" aria-label={current.name}><current.body /></div>
{/if}

<style>
  .tabs {
    gap: clamp(12px, 1.5vw, 22px);
  }
  .bar {
    align-items: end;
    margin-top: -6px;
    border-bottom: 1px solid var(--line);
  }
  button {
    margin-bottom: -1px;
    border-bottom: 2px solid transparent;
    padding: 5px 0 7px;
    white-space: nowrap;
    color: var(--dim);
  }
  button:hover,
  button[aria-selected='true'] {
    color: var(--text);
  }
  button[aria-selected='true'] {
    border-color: var(--accent);
  }
</style>
