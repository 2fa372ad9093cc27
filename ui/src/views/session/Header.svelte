<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { dotted, duration, tokens } from '../../lib/format';
  import { live } from '../../lib/live.svelte';
  import { t } from '../../lib/phrase';
  import type { Tab } from '../../lib/place';
  import Dialog from '../../parts/Dialog.svelte';
  import ExportDialog from '../export/ExportDialog.svelte';
  import Estimated from './Estimated.svelte';
  import LimitsDialog from './LimitsDialog.svelte';
  import { savedView } from './saved.svelte';
  import { useSession } from './view.svelte';

  const { actions }: { actions: Snippet } = $props();
  const view = useSession();
  const timeline = $derived(view.timeline);
  const parent = $derived(app.place.parents.at(-1));
  const damaged = $derived(timeline.problems.some(({ quiet }) => !quiet));
  const length = $derived(((timeline.times.at(-1) ?? 0) - (timeline.times[0] ?? 0)) * 1000);
  const facts = $derived(
    dotted(
      app.agents[timeline.agent] !== Object.values(app.agents)[0] && app.agents[timeline.agent],
      timeline.models.join(', '),
      timeline.branch,
      length && duration(length),
      t('{n} {n|request|requests}', { n: view.count }),
    ),
  );
  const justCompacted = $derived(view.compactions.at(-1)?.request === view.count);
  let dialog = $state<'limits' | 'problems' | 'export'>();
  const onclose = (): undefined => (dialog = undefined);
  const isAsking = $derived(app.place.tab === 'now');
  let left: Tab = 'context';

  /** A subagent cannot be steered, so there only the limits can be corrected. */
  function toggle(): void {
    if (parent) return void (dialog = 'limits');
    if (!isAsking) left = app.place.tab;
    app.go({ tab: isAsking ? left : 'now' });
  }
</script>

{#if parent}
  <p class="row small">
    <button
      class="link clip"
      onclick={() =>
        app.openSession(
          parent.session,
          savedView(parent.session).place ?? {
            parents: app.place.parents.slice(0, -1),
            tab: 'subagents',
          },
        )}
    >
      ← {parent.title}
    </button>
    <span class="dim figure">
      {t('This subagent reached {peak} tokens of its own and cost its parent {cost}.', {
        peak: tokens(Math.max(0, ...timeline.tokens)),
        cost: tokens(parent.tokens),
      })}
    </span>
  </p>
{/if}
<header class="row">
  <h1 class="clip" data-tip={timeline.title}>{timeline.title}</h1>
  {#if timeline.gone}
    <span
      class="notice doubt figure"
      data-tip={t('What was read stays here until you close the app.')}
    >
      {t('file deleted')}
    </span>
  {:else if live.isRunning(timeline.ended)}
    <span
      class="good inked small figure"
      data-tip={t('This session is running, and the views follow it.')}
    >
      ● {t('live')}
    </span>
  {/if}
  {#if timeline.estimated}<Estimated />{/if}
  {#if app.place.isSample}<span
      class="notice doubt figure"
      data-tip={t('This session is invented.')}
    >
      {t('Sample')}
    </span>{/if}
  <span
    class="dim small clip grow facts"
    data-tip={dotted(
      facts,
      timeline.client_version && t('client {version}', { version: timeline.client_version }),
    )}
  >
    {facts}
  </span>
  {#if timeline.problems.length}
    <button
      class="small figure inked {damaged ? 'doubt' : 'neutral'}"
      onclick={() => (dialog = 'problems')}
    >
      {damaged
        ? t('Not read in full')
        : t('{n} {n|warning|warnings}', { n: timeline.problems.length })}
    </button>
  {/if}
  <button
    class="button figure"
    aria-pressed={isAsking}
    data-tip={t('The size of the last request, and of the window.')}
    onclick={toggle}
  >
    <b>{tokens(timeline.tokens.at(-1) ?? 0)}</b>
    <span class="dim">
      {timeline.limits.window_source === 'unknown'
        ? t('of a window of unknown size')
        : justCompacted
          ? t('of {window}, then compacted', { window: tokens(timeline.limits.window) })
          : t('of {window}', { window: tokens(timeline.limits.window) })}
    </span>
    {#if !parent}· {t('What now?')} <span aria-hidden="true">{isAsking ? '▴' : '▾'}</span>{/if}
  </button>
  {@render actions()}
  <button class="button" onclick={() => (dialog = 'export')}>{t('Export')}</button>
</header>

{#if dialog === 'limits'}
  <LimitsDialog limits={timeline.limits} {onclose} />
{:else if dialog === 'export'}
  <ExportDialog {onclose} />
{:else if dialog === 'problems'}
  <Dialog title={t('Warnings from reading this file')} width={640} {onclose}>
    <p class="dim">{t('Everything else in the file was read.')}</p>
    {#each timeline.problems as problem, at (at)}
      <p class={{ dim: problem.quiet }}>
        <b>{t('Line {n}', { n: problem.line })}</b>
        {problem.message}
      </p>
    {/each}
  </Dialog>
{/if}

<style>
  header {
    gap: 12px;
  }
  .facts {
    min-width: 22%;
  }
  .notice {
    padding-block: 1px;
  }
</style>
