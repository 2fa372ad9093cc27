<!-- One project: its sessions on the left, the chosen one on the right. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Scope } from '../../lib/types';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';
  import Session from '../session/Session.svelte';
  import Sidebar from './Sidebar.svelte';

  const { scope }: { scope: Scope } = $props();
  const listing = query(
    'sessions',
    () => ({ scope }),
    () => [app.revision, app.listRevision],
  );
  const roots = query('roots', () => (listing.value?.sessions.length === 0 ? {} : null));
  const sessions = $derived(listing.value?.sessions);
  const folder = $derived(
    scope.kind === 'folder'
      ? scope.path
      : sessions?.find(({ path }) => path === scope.path)?.project || scope.path,
  );
  const session = $derived(app.place.session);

  $effect(() => {
    const newest = sessions?.find(({ requests }) => requests > 0) ?? sessions?.[0];
    if (!session && newest) app.adjust({ session: { path: newest.path, thread: null } });
  });
</script>

<div class="project">
  <Sidebar {folder} listing={listing.value} />
  <main class="stack">
    {#if session}
      {#key `${session.path}#${session.thread}`}
        <svelte:boundary>
          <Session {session} />
          {#snippet failed(error)}<Status error={String(error)} />{/snippet}
        </svelte:boundary>
      {/key}
    {:else if sessions?.length === 0}
      <Status empty={t('No session was started in this folder')}>
        <p>{t('ctxscope looked in:')}</p>
        {#each roots.value ?? [] as root (root)}<code>{root}</code>{/each}
        <button class="button" onclick={() => app.openScope(null)}>{t('All projects')}</button>
      </Status>
    {:else}
      <Status error={listing.error}><Progress /></Status>
    {/if}
  </main>
</div>

<style>
  .project {
    display: grid;
    grid-template: 100vh / clamp(216px, 18vw, 290px) 1fr;
  }
  main {
    padding: 13px 20px 16px;
  }
</style>
