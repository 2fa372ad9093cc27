<!-- The projects found on this machine, and the other ways in. -->
<script lang="ts">
  import icon from '../../../../icons/icon.svg';
  import { app } from '../../lib/app.svelte';
  import { ask, backend } from '../../lib/backend';
  import { date, distinctPaths, dotted } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';

  const projects = query(
    'projects',
    () => ({}),
    () => [app.revision, app.listRevision],
  );
  const roots = query(
    'roots',
    () => ({}),
    () => app.revision,
  );
  let filter = $state('');
  const shown = $derived(
    projects.value?.filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase())),
  );
  const short = $derived(distinctPaths(projects.value?.map(({ path }) => path) ?? []));
  const openSample = (): Promise<void> =>
    app.attempt(ask('open_sample', {}).then((opened) => app.show(opened)));
</script>

<main class="stack">
  <header class="row">
    <img src={icon} alt="" width="56" height="56" />
    <div>
      <h1>ctxscope</h1>
      <p class="dim">{t('See what fills the context window, and what each compaction lost.')}</p>
    </div>
  </header>
  <div class="row wrap">
    {#if backend.choose}<button class="button primary" onclick={() => backend.choose?.(false)}>
        {t('Open folder…')}
      </button>
      <button class="button" onclick={() => backend.choose?.(true)}>
        {t('Open transcript…')}
      </button>{/if}
    <button class="button" onclick={openSample}>{t('Try the sample session')}</button>
    <span class="dim grow">{backend.choose && t('or drop a folder here')}</span>
    <button class="button" onclick={() => (app.dialog = 'search')}>{t('Search')}</button>
    <button class="button" onclick={() => (app.dialog = 'settings')}>{t('Settings')}</button>
    <button class="button" aria-label={t('Help')} onclick={() => (app.dialog = 'keys')}>?</button>
  </div>
  <section class="card stack grow">
    {#if !shown}
      <Status error={projects.error}><Progress /></Status>
    {:else if !projects.value?.length}
      <Status empty={t('No transcripts were found')}>
        <p>{t('ctxscope looked in:')}</p>
        {#each roots.value ?? [] as root (root)}<code>{root}</code>{/each}
        <p>
          {t(
            'If yours are elsewhere, open that config folder. Or look around with an invented session.',
          )}
        </p>
        <button class="button primary" onclick={openSample}>{t('Try the sample session')}</button>
      </Status>
    {:else}
      <div class="row">
        <h2 class="grow">{t('Projects')}</h2>
        <input
          type="search"
          placeholder={t('Filter')}
          aria-label={t('Filter projects')}
          bind:value={filter}
        />
      </div>
      <div class="scroll grow">
        {#each shown as project (project.path)}
          <button
            class="choice row project"
            onclick={() =>
              app.openScope(
                project.path
                  ? { kind: 'folder', path: project.path }
                  : { kind: 'transcript', path: project.newest },
              )}
          >
            <span class="grow stack tight">
              <b class="clip">{project.name}</b>
              <span class="dim small clip">{short(project.path)}</span>
            </span>
            <span class="dim figure">
              {dotted(
                t('{n} {n|session|sessions}', { n: project.sessions }),
                project.compactions &&
                  t('{n} {n|compaction|compactions}', { n: project.compactions }),
                project.ended && date(project.ended),
              )}
            </span>
          </button>
        {:else}
          <Status empty={t('Nothing matches the filter')} />
        {/each}
      </div>
    {/if}
  </section>
</main>

<style>
  main {
    gap: 18px;
    width: 780px;
    height: 100vh;
    margin: auto;
    padding: 7vh 0;
  }
  header {
    gap: 14px;
  }
  h1 {
    font-size: 22px;
  }
  .project .stack {
    gap: 0;
  }
</style>
