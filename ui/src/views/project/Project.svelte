<!-- One project: its sessions on the left, the chosen one on the right. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Agent, Scope } from '../../lib/types';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';
  import Memory from '../memory/Memory.svelte';
  import Overview from '../overview/Overview.svelte';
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

  const summary = $derived(
    sessions?.find(({ path }) => path === (app.place.parents[0]?.session ?? session)?.path),
  );
  const sessionAgent = $derived(summary?.agent ?? 'claude-code');
  let agent: Agent = $derived(sessionAgent);
  const memory = query(
    'memory',
    () =>
      sessions
        ? { folder, agent, model: agent === sessionAgent ? (summary?.model ?? null) : null }
        : null,
    () => app.revision,
  );

  $effect(() => void (app.folder = folder));
  $effect(() => {
    const newest = sessions?.find(({ requests }) => requests > 0) ?? sessions?.[0];
    if (!session && newest) app.adjust({ session: { path: newest.path, thread: null } });
  });
</script>

<div class="project">
  <Sidebar {folder} listing={listing.value} memory={memory.value} />
  <main class="stack">
    {#if app.place.page === 'memory'}
      <Memory {memory} {folder} bind:agent />
    {:else if app.place.page === 'overview' && sessions}
      <Overview {scope} {sessions} />
    {:else if session}
      {#key `${session.path}#${session.thread}`}
        <svelte:boundary>
          <Session {session} summary={app.place.parents.length ? undefined : summary} />
          {#snippet failed(error)}<Status error={String(error)} />{/snippet}
        </svelte:boundary>
      {/key}
    {:else if sessions?.length === 0}
      <Status empty={t('No session was started in this folder')}>
        <p>{t('ctxscope looked in:')}</p>
        {#each roots.value ?? [] as root (root)}<code>{root}</code>{/each}
        <button class="button" onclick={() => app.go({ page: 'memory' })}>
          {t('Memory files')}
        </button>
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
