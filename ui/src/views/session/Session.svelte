<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { query } from '../../lib/query.svelte';
  import type { SessionKey, SessionSummary } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import Backup from '../../parts/Backup.svelte';
  import Tabs from './Tabs.svelte';

  const { session, summary }: { session: SessionKey; summary: SessionSummary | undefined } =
    $props();
  const timeline = query('timeline', () => ({ session }));
</script>

{#if timeline.value}
  <Tabs {session} timeline={timeline.value}>
    {#snippet actions()}
      {#if summary && !app.place.isSample}<Backup session={summary} />{/if}
    {/snippet}
  </Tabs>
{:else}
  <Status error={timeline.error} />
{/if}
