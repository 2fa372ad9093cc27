<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { live } from '../../lib/live.svelte';
  import { query } from '../../lib/query.svelte';
  import type { SessionRef } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import Tabs from './Tabs.svelte';

  const { session }: { session: SessionRef } = $props();
  const timeline = query(
    'timeline',
    () => ({ session }),
    () => [app.revision, live.changes[session.path]],
  );
</script>

{#if timeline.value}
  <Tabs {session} timeline={timeline.value} />
{:else}
  <Status error={timeline.error} />
{/if}
