<!-- What needs attention, the projects found on this machine, and the other ways in. -->
<script lang="ts">
  import { changes } from '../../lib/changes.svelte';
  import Primer from '../../parts/Primer.svelte';
  import Protection from './Protection.svelte';
  import Attention from './Attention.svelte';
  import icon from '../../../../icons/icon.svg';
  import { app } from '../../lib/app.svelte';
  import { ask, backend } from '../../lib/backend';
  import { date, distinctPaths, dotted } from '../../lib/format';
  import { t, language } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';

  const screen = query('start_screen', () => ({}), { also: () => changes.lists });
  const roots = query('roots', () => ({}));
  const projects = $derived(screen.value?.projects);
  let filter = $state('');
  const shown = $derived(
    projects?.filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase())),
  );
  const short = $derived(distinctPaths(projects?.map(({ path }) => path) ?? []));
  const openSample = (): Promise<void> =>
    app.attempt(ask('open_sample', { locale: language() }).then((opened) => app.show(opened)));
</script>

<main class="stack">
  <header class="row">
    <img src={icon} alt="" width="56" height="56" />
    <div>
      <h1>ctxscope</h1>
      <p class="dim">{t('start-tagline')}</p>
    </div>
  </header>
  <div class="row wrap">
    {#if backend.choose}<button class="button primary" onclick={() => backend.choose?.(false)}>
        {t('start-open-folder')}
      </button>
      <button class="button" onclick={() => backend.choose?.(true)}>
        {t('start-open-file')}
      </button>{/if}
    <button class="button" onclick={openSample}>{t('start-sample')}</button>
    <span class="dim grow">{backend.choose && t('start-drop')}</span>
    <button class="button" onclick={() => (app.dialog = 'search')}>{t('start-search')}</button>
    <button class="button" onclick={() => (app.dialog = 'settings')}>{t('common-settings')}</button>
    <button class="button" aria-label={t('common-help')} onclick={() => (app.dialog = 'keys')}>
      ?
    </button>
  </div>
  <div class="grow columns">
    {#if screen.value}<div class="stack scroll attention">
        <Attention screen={screen.value} /><Protection />
      </div>{/if}
    <div class="stack">
      <section class="card stack grow">
        {#if !shown}
          <Status error={screen.error}><Progress /></Status>
        {:else if !projects?.length}
          <Status empty={t('start-none')}>
            <p>{t('start-looked-in')}</p>
            {#each roots.value ?? [] as root (root)}<code>{root}</code>{/each}
            <p>
              {t('start-none-hint')}
            </p>
            <button class="button primary" onclick={openSample}>{t('start-sample')}</button>
          </Status>
        {:else}
          <div class="row">
            <h2 class="grow">{t('start-projects')}</h2>
            <input
              type="search"
              placeholder={t('common-filter')}
              aria-label={t('start-filter')}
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
                    t('common-sessions', { n: project.sessions }),
                    project.compactions && t('common-compactions', { n: project.compactions }),
                    project.ended && date(project.ended),
                  )}
                </span>
              </button>
            {:else}
              <Status empty={t('common-no-match')} />
            {/each}
          </div>
        {/if}
      </section>
      <div class="small"><Primer /></div>
    </div>
  </div>
</main>

<style>
  main {
    gap: 18px;
    width: min(1120px, 100% - 48px);
    height: 100vh;
    margin: auto;
    padding: 5vh 0;
  }
  .columns {
    display: grid;
    grid-auto-flow: column;
    grid-auto-columns: minmax(0, 1fr);
    grid-template-rows: minmax(0, 1fr);
    gap: 18px;
  }
  .attention > :global(*) {
    flex: none;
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
