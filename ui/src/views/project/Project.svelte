<!-- One project: its sessions on the left, the chosen one on the right. -->
<script lang="ts">
  import { changes } from '../../lib/changes.svelte';
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { frame } from '../../lib/scroll';
  import type { Scope } from '../../lib/types';
  import FolderDialog from '../../parts/FolderDialog.svelte';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';
  import type * as Pages from './pages';
  import Sidebar from './Sidebar.svelte';

  const { scope }: { scope: Scope } = $props();
  const PAGE = 100;
  /** How many of the newest sessions the sidebar needs; null for all. */
  let most = $state<number | null>(PAGE);
  /** The open session, once it is known to lie beyond those. */
  let open = $state(app.place.session);
  const listing = query(
    'sessions',
    () => ({ scope, most: app.place.page === 'overview' ? null : most, open }),
    { also: () => changes.lists },
  );
  const roots = query('roots', () => (listing.value?.sessions.length === 0 ? {} : null));
  const sessions = $derived(listing.value?.sessions);
  const recorded = $derived(
    scope.kind === 'folder'
      ? scope.path
      : sessions?.find(({ key }) => key === scope.path)?.project || scope.path,
  );
  const folder = $derived(app.settings?.moved[recorded] ?? recorded);
  let locating = $state(false);
  let pages = $state.raw<typeof Pages>();
  const session = $derived(app.place.session);

  const listed = $derived(app.place.parents[0]?.session ?? session);
  const summary = $derived(sessions?.find(({ key }) => key === listed));
  $effect(() => void (sessions && listed && !summary && (open = listed)));
  $effect(() => {
    const copy = listing.value?.copy;
    if (copy && !listing.loading && session === open) app.adjust({ session: copy });
  });
  const sessionAgent = $derived(summary?.agent ?? Object.keys(app.agents)[0] ?? '');
  let agent = $derived(sessionAgent);
  const survey = $derived({
    folder,
    agent,
    model: agent === sessionAgent ? (summary?.model ?? null) : null,
  });
  const memory = query('memory', () => (sessions && pages ? { survey } : null));

  const isMissing = $derived(memory.code === 'not-found');
  const locate = (): boolean => (locating = true);
  const isListed = $derived(sessions !== undefined);

  async function loadPages(): Promise<void> {
    // The list takes two frames to measure its rows and show them.
    await frame().then(frame);
    pages = await import('./pages');
  }

  $effect(() => void (!pages && (isListed || listed || listing.error) && app.attempt(loadPages())));
  $effect(() => void (app.folder = folder));
  $effect(() => void (isListed && app.attempt(ask('remember', { scope: untrack(() => scope) }))));
  $effect(() => {
    const newest = sessions?.find(({ requests }) => requests > 0) ?? sessions?.[0];
    if (!session && newest) app.adjust({ session: newest.key });
  });
</script>

<div class="project">
  <Sidebar
    {folder}
    listing={listing.value}
    onmore={(all) => (most = all || most === null ? null : (sessions?.length ?? 0) * 2)}
    memory={memory.value}
    onlocate={isMissing ? locate : undefined}
  />
  <main class="stack">
    {#if !pages}
      <Status><Progress /></Status>
    {:else if app.place.page === 'memory' && isMissing}
      <Status empty={t('project-no-folder')}>
        <code>{folder}</code>
        <button class="button primary" onclick={locate}>{t('project-locate')}</button>
      </Status>
    {:else if app.place.page === 'rules'}
      <pages.Rules {scope} project={recorded} folder={isMissing ? undefined : folder} bind:agent />
    {:else if app.place.page === 'memory'}
      <pages.Memory {memory} {survey} bind:agent />
    {:else if app.place.page === 'overview' && sessions}
      <pages.Overview {scope} {sessions} />
    {:else if app.place.page === 'overview'}
      <Status error={listing.error}><Progress /></Status>
    {:else if session}
      {#key session}
        <svelte:boundary>
          <pages.Session {session} summary={app.place.parents.length ? undefined : summary} />
          {#snippet failed(error)}<Status error={String(error)} />{/snippet}
        </svelte:boundary>
      {/key}
    {:else if sessions?.length === 0}
      <Status empty={t('project-no-sessions')}>
        <p>{t('start-looked-in')}</p>
        {#each roots.value ?? [] as root (root)}<code>{root}</code>{/each}
        <button class="button" onclick={() => app.go({ page: 'memory' })}>
          {t('memory-title')}
        </button>
        <button class="button" onclick={() => app.openScope(null)}>
          {t('common-all-projects')}
        </button>
      </Status>
    {:else}
      <Status error={listing.error}><Progress /></Status>
    {/if}
  </main>
</div>
{#if locating}<FolderDialog
    title={t('project-locate-title')}
    text={t('project-locate-about', { path: recorded })}
    change={(located) => ({ moved: { [recorded]: located } })}
    onclose={() => (locating = false)}
  />{/if}

<style>
  .project {
    display: grid;
    grid-template: 100vh / clamp(216px, 18vw, 290px) 1fr;
  }
  main {
    padding: 13px 20px 16px;
  }
</style>
