<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../lib/app.svelte';
  import { dotted } from '../lib/format';
  import { t } from '../lib/words';
  import { applyTheme } from '../lib/theme.svelte';
  import Tips from '../parts/Tips.svelte';
  import Compactions from '../views/compactions/Compactions.svelte';
  import Context from '../views/context/Context.svelte';
  import Estimated from '../parts/Estimated.svelte';
  import TabBar from '../views/session/TabBar.svelte';
  import { provideSession, SessionView } from '../state/session.svelte';
  import Chart from '../views/timeline/Chart.svelte';
  import type { Snapshot } from '../backends/report';

  const { snapshot }: { snapshot: Snapshot } = $props();
  const { timeline, windows, compactions } = untrack(() => snapshot);
  const stops = windows.flatMap(({ request }) => request ?? []);
  provideSession(new SessionView('', () => timeline, stops));
  applyTheme(() => 'system');
  app.adjust({ tab: compactions.length ? 'compactions' : 'context' });
</script>

<main class="stack">
  <header class="row">
    <h1 class="clip">{timeline.title || t('common-session')}</h1>
    {#if timeline.estimated}<Estimated />{/if}
    <span class="dim small clip grow">
      {dotted(
        ...timeline.models,
        timeline.branch,
        timeline.client_version,
        t('common-requests', { n: timeline.tokens.length }),
      )}
    </span>
    <span class="dim small figure">{t('export-made-by')}</span>
  </header>
  {#if timeline.mismatch}<p class="notice doubt">{timeline.mismatch}</p>{/if}
  {#if snapshot.sizes_only}<p class="notice neutral">
      {t('export-sizes-only-notice')}
    </p>{/if}
  <Chart />
  <TabBar
    tabs={[
      { id: 'context', name: t('session-tab-context'), body: Context },
      {
        id: 'compactions',
        name: t('session-tab-compactions'),
        count: compactions.length,
        body: Compactions,
      },
    ]}
  />
</main>
<Tips />

<style>
  main {
    height: 100vh;
    padding: 13px 20px 16px;
  }
  :global(.report .app-only.app-only) {
    display: none;
  }
</style>
