<!-- A loaded session: its header and timeline, and one of its views below. -->
<script lang="ts">
  import { untrack, type Component, type Snippet } from 'svelte';
  import { app, type Tab } from '../../lib/app.svelte';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import type { SessionRef, Timeline } from '../../lib/types';
  import Checkup from '../checkup/Checkup.svelte';
  import Compactions from '../compactions/Compactions.svelte';
  import Context from '../context/Context.svelte';
  import Conversation from '../conversation/Conversation.svelte';
  import Chart from '../timeline/Chart.svelte';
  import Header from './Header.svelte';
  import Subagents from './Subagents.svelte';
  import { provideSession, SessionView } from './view.svelte';

  const {
    session,
    timeline,
    actions,
  }: { session: SessionRef; timeline: Timeline; actions: Snippet } = $props();
  const view = provideSession(
    new SessionView(
      untrack(() => session),
      () => timeline,
    ),
  );

  const tabs: { id: Tab; name: string; count?: number; body: Component }[] = $derived([
    { id: 'context', name: t('Context'), body: Context },
    {
      id: 'compactions',
      name: t('Compactions'),
      count: view.compactions.length,
      body: Compactions,
    },
    { id: 'conversation', name: t('Conversation'), body: Conversation },
    { id: 'checkup', name: t('Checkup'), body: Checkup },
    ...(timeline.subagents.length
      ? [
          {
            id: 'subagents' as const,
            name: t('Subagents'),
            count: timeline.subagents.length,
            body: Subagents,
          },
        ]
      : []),
  ]);
  const current = $derived(tabs.find(({ id }) => id === app.place.tab) ?? tabs[0]);

  function stepCompaction(step: 1 | -1): void {
    const next = view.nextCompaction < 0 ? view.compactions.length : view.nextCompaction;
    view.showCompaction(
      current?.id === 'compactions' ? view.compaction + step : next + Math.min(0, step),
    );
  }

  shortcuts({
    ...Object.fromEntries(
      [1, 2, 3, 4, 5].map((digit) => [
        digit,
        () => app.go({ tab: tabs[digit - 1]?.id ?? app.place.tab }),
      ]),
    ),
    ',': () => stepCompaction(-1),
    '.': () => stepCompaction(1),
  });
</script>

<Header {actions} />
<Chart />
<div class="row tabs" role="tablist">
  {#each tabs as tab (tab.id)}
    <button role="tab" aria-selected={tab === current} onclick={() => app.go({ tab: tab.id })}>
      {tab.name}
      {#if tab.count}<span class="small dim">{tab.count}</span>{/if}
    </button>
  {/each}
</div>
{#if current}
  <div class="stack grow" role="tabpanel" aria-label={current.name}><current.body /></div>
{/if}

<style>
  .tabs {
    gap: 22px;
    margin-top: -6px;
    border-bottom: 1px solid var(--line);
  }
  .tabs button {
    margin-bottom: -1px;
    border-bottom: 2px solid transparent;
    padding: 5px 0 7px;
    color: var(--dim);
  }
  .tabs button:hover,
  .tabs button[aria-selected='true'] {
    color: var(--text);
  }
  .tabs button[aria-selected='true'] {
    border-color: var(--accent);
  }
</style>
