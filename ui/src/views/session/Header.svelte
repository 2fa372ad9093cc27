<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { dotted, duration, ownBranch, tokens } from '../../lib/format';
  import { live } from '../../lib/live.svelte';
  import { t } from '../../lib/words';
  import type { Tab } from '../../lib/place';
  import Dialog from '../../parts/Dialog.svelte';
  import ExportDialog from '../export/ExportDialog.svelte';
  import Estimated from '../../parts/Estimated.svelte';
  import LimitsDialog from '../now/LimitsDialog.svelte';
  import { savedView } from '../../state/saved.svelte';
  import { useSession } from '../../state/session.svelte';

  const { actions }: { actions: Snippet } = $props();
  const view = useSession();
  const timeline = $derived(view.timeline);
  const parent = $derived(app.place.parents.at(-1));
  const damaged = $derived(timeline.problems.some(({ quiet }) => !quiet));
  const length = $derived(((timeline.times.at(-1) ?? 0) - (timeline.times[0] ?? 0)) * 1000);
  const branch = $derived(ownBranch(timeline.branch));
  const facts = $derived(
    dotted(
      app.agents[timeline.agent] !== Object.values(app.agents)[0] && app.agents[timeline.agent],
      timeline.models.join(', '),
      length && t('session-length', { time: duration(length) }),
      t('common-requests', { n: view.count }),
      branch && t('common-branch', { name: branch }),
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
      {t('session-subagent-cost', {
        peak: tokens(Math.max(0, ...timeline.tokens)),
        cost: tokens(parent.tokens),
      })}
    </span>
  </p>
{/if}
<header class="row">
  <div class="grow">
    <div class="row">
      <h1 class="clip" data-tip={timeline.title}>{timeline.title}</h1>
      {#if timeline.gone}
        <span class="notice doubt figure" data-tip={t('session-deleted-tip')}>
          {t('session-deleted')}
        </span>
      {:else if live.isRunning(timeline.ended)}
        <span class="good inked small figure" data-tip={t('session-running-tip')}>
          ● {t('session-running')}
        </span>
      {/if}
      {#if timeline.estimated}<Estimated />{/if}
      {#if app.place.isSample}<span class="notice doubt figure" data-tip={t('session-sample-tip')}>
          {t('session-sample')}
        </span>{/if}
    </div>
    <p
      class="dim small clip"
      data-tip={dotted(
        facts,
        timeline.client_version && t('session-version', { version: timeline.client_version }),
      )}
    >
      {facts}
    </p>
  </div>
  {#if timeline.problems.length}
    <button
      class="small figure inked {damaged ? 'doubt' : 'neutral'}"
      onclick={() => (dialog = 'problems')}
    >
      {damaged ? t('session-not-whole') : t('session-warnings', { n: timeline.problems.length })}
    </button>
  {/if}
  <button
    class="button figure"
    aria-pressed={isAsking}
    data-tip={t('session-fill-tip')}
    onclick={toggle}
  >
    {#if !justCompacted}<span class="dim">
        {t(live.isRunning(timeline.ended) ? 'session-now' : 'session-at-end')}
      </span>{/if}
    <b>{tokens(timeline.tokens.at(-1) ?? 0)}</b>
    <span class="dim">
      {timeline.limits.window_source === 'unknown'
        ? t('session-of-unknown')
        : justCompacted
          ? t('session-of-then-compacted', { window: tokens(timeline.limits.window) })
          : t('session-of', { window: tokens(timeline.limits.window) })}
    </span>
    {#if !parent}· {t('now-title')} <span aria-hidden="true">{isAsking ? '▴' : '▾'}</span>{/if}
  </button>
  {@render actions()}
  <button class="button" onclick={() => (dialog = 'export')}>{t('export-title')}</button>
</header>

{#if dialog === 'limits'}
  <LimitsDialog limits={timeline.limits} {onclose} />
{:else if dialog === 'export'}
  <ExportDialog {onclose} />
{:else if dialog === 'problems'}
  <Dialog title={t('session-warnings-title')} width={640} {onclose}>
    <p class="dim">{t('session-rest-was-read')}</p>
    {#each timeline.problems as problem, at (at)}
      <p class={{ dim: problem.quiet }}>
        <b>{t('session-line', { n: problem.line })}</b>
        {problem.message}
      </p>
    {/each}
  </Dialog>
{/if}

<style>
  header {
    gap: 12px;
  }
  h1 {
    line-height: 1.2;
  }
  .notice {
    padding-block: 1px;
  }
</style>
