<!-- A loaded session: its header and timeline, and one of its views below. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/words';
  import type { SessionKey, Timeline } from '../../lib/types';
  import Checkup from '../checkup/Checkup.svelte';
  import Compactions from '../compactions/Compactions.svelte';
  import Context from '../context/Context.svelte';
  import Conversation from '../conversation/Conversation.svelte';
  import WhatNow from '../now/WhatNow.svelte';
  import Chart from '../timeline/Chart.svelte';
  import Header from './Header.svelte';
  import Subagents from './Subagents.svelte';
  import TabBar from './TabBar.svelte';
  import { provideSession, SessionView } from '../../state/session.svelte';

  const {
    session,
    timeline,
    actions,
  }: { session: SessionKey; timeline: Timeline; actions: Snippet } = $props();
  const view = provideSession(
    new SessionView(
      untrack(() => session),
      () => timeline,
    ),
  );
  const subagents = $derived(timeline.subagents);
</script>

<Header {actions} />
{#if timeline.mismatch}<p class="notice doubt" role="status">{timeline.mismatch}</p>{/if}
{#if app.place.tab === 'now'}<WhatNow />{:else}
  <Chart />
  <TabBar
    tabs={[
      { id: 'context', name: t('session-tab-context'), body: Context },
      {
        id: 'compactions',
        name: t('session-tab-compactions'),
        count: view.compactions.length,
        body: Compactions,
      },
      { id: 'conversation', name: t('session-tab-conversation'), body: Conversation },
      { id: 'checkup', name: t('session-tab-checkup'), body: Checkup },
      ...(subagents
        ? [
            {
              id: 'subagents' as const,
              name: t('session-tab-subagents'),
              count: subagents,
              body: Subagents,
            },
          ]
        : []),
    ]}
  />{/if}
