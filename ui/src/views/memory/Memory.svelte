<!-- A project's memory files: a list in load order, beside the chosen file. -->
<script lang="ts">
  import { changes } from '../../lib/changes.svelte';
  import { ofLoads } from '../../lib/terms';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { sum, tokenCount } from '../../lib/format';
  import { arrowKeys } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { query, type Query } from '../../lib/query.svelte';
  import type { Drift, Loads, Memory, Survey } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Status from '../../parts/Status.svelte';
  import FileCard from './FileCard.svelte';

  let {
    memory,
    survey,
    agent = $bindable(),
  }: { memory: Query<Memory>; survey: Survey; agent: string } = $props();
  let probe = $state('');
  const files = $derived(memory.value?.files ?? []);
  const stamp = $derived(memory.value?.stamp);
  const pulled = query('pulled_by', () => (probe.trim() ? { survey, path: probe } : null), {
    also: () => stamp,
  });
  const drifts = query(
    'drift',
    () => (app.place.session && memory.value ? { session: app.place.session, survey } : null),
    { also: () => [stamp, changes.lists] },
  );
  // A project's whole tree is too much to watch, so it is walked again now and then, for at most
  // a twentieth of the time.
  $effect(() => {
    let isShown = true;
    async function recheck(): Promise<void> {
      if (!isShown) return;
      const start = performance.now();
      if (!document.hidden) await ask('recheck_memory', { survey }).catch(() => null);
      setTimeout(recheck, Math.max(2000, (performance.now() - start) * 20));
    }
    setTimeout(recheck, 2000);
    return () => (isShown = false);
  });

  const shown = $derived(
    pulled.value ? files.filter(({ path }) => pulled.value?.includes(path)) : files,
  );
  const picked = $derived(shown.find(({ path }) => path === app.place.file) ?? shown[0]);
  const drift = (path: string): Drift | undefined =>
    drifts.value?.find((drift) => drift.path === path);

  const sizeOf = (loads: Loads): number =>
    sum(files, (file) => (file.loads === loads ? file.tokens : 0));
  const largest = $derived(Math.max(1, ...files.map((file) => file.tokens)));
</script>

<header class="row">
  <h1>{t('memory-title')}</h1>
  <span class="dim grow clip">
    {memory.value &&
      t('memory-sizes', {
        start: tokenCount(sizeOf('start')),
        later: tokenCount(sizeOf('on-demand')),
      })}
  </span>
  <label class="row dim figure">
    {t('common-agent')}
    <select bind:value={agent}>
      {#each Object.entries(app.agents) as [id, name] (id)}<option value={id}>{name}</option>{/each}
    </select>
  </label>
</header>
{#if files.length}
  <div class="split grow">
    <div class="stack">
      <p class="dim small">{t('memory-probe-about')}</p>
      <input
        type="search"
        placeholder={t('memory-probe')}
        aria-label={t('memory-probe')}
        bind:value={probe}
      />
      <div class="scroll grow" {@attach arrowKeys}>
        {#each shown as file (`${file.kind} ${file.path}`)}
          <button
            class="choice row file"
            data-choice
            aria-current={file === picked}
            onclick={() => app.adjust({ file: file.path })}
          >
            <span class="when"><Badge of={ofLoads(file.loads)} /></span>
            <span class="grow">
              <span class="clip name">{file.label}</span><span class="dim small">
                {t(`file-${file.kind}`)}
              </span>
            </span>
            {#if file.problems.length || drift(file.path)?.stale}<span
                class="doubt inked figure"
                data-tip={file.problems.join('\n') || t('memory-edited')}
              >
                ⚠
              </span>{/if}

            <span
              class="bar"
              style:--share="{file.loads === 'never' ? 0 : (file.tokens / largest) * 100}%"
            ></span>
            <span class="figure size">{file.loads === 'never' ? '' : tokenCount(file.tokens)}</span>
          </button>
        {:else}
          <Status empty={t('memory-probe-none')} />
        {/each}
      </div>
      {#if memory.value?.servers.length}
        <p class="dim small breaks">
          {t('memory-servers', { names: memory.value.servers.join(', ') })}
        </p>
      {/if}
    </div>
    {#if picked}<FileCard {survey} {stamp} file={picked} drift={drift(picked.path)} />{/if}
  </div>
{:else if memory.error}
  <Status empty={t('memory-no-folder')}>{memory.error}</Status>
{:else if memory.value}
  <Status empty={t('memory-none')}>
    {t('memory-none-hint')}
  </Status>
{:else}
  <Status />
{/if}

<style>
  .bar {
    flex: none;
    width: 60px;
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(to right, var(--memory) var(--share), transparent 0);
  }
  .size {
    min-width: 76px;
    text-align: right;
  }
  .file {
    padding-block: 5px;
  }
  .when {
    flex: none;
    min-width: 96px;
  }
  .name {
    display: block;
  }
</style>
