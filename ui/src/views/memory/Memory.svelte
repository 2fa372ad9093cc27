<!-- A project's memory files: a treemap and a list in load order, beside the chosen file. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { dotted, sum, tokens } from '../../lib/format';
  import { arrowKeys } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { query, type Query } from '../../lib/query.svelte';
  import type { Drift, Memory, Survey } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Status from '../../parts/Status.svelte';
  import Treemap from '../../parts/treemap/Treemap.svelte';
  import type { Node } from '../../parts/treemap/layout';
  import FileCard from './FileCard.svelte';
  import { fileKinds, loadings } from './terms';

  let {
    memory,
    survey,
    agent = $bindable(),
  }: { memory: Query<Memory>; survey: Survey; agent: string } = $props();
  let probe = $state('');
  const files = $derived(memory.value?.files ?? []);
  const stamp = $derived(memory.value?.stamp);
  const pulled = query(
    'pulled_by',
    () => (probe.trim() ? { survey, path: probe } : null),
    () => stamp,
  );
  const drifts = query(
    'drift',
    () => (app.place.session && memory.value ? { session: app.place.session, survey } : null),
    () => [stamp, app.listRevision],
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

  const root: Node = $derived.by(() => {
    const children = (['start', 'on-demand'] as const).map((loads) => {
      const own = files
        .filter((file) => file.loads === loads)
        .map(({ path, label, tokens }) => ({ id: path, name: label, size: tokens, children: [] }));
      return {
        id: loads,
        name: loadings()[loads].name,
        size: sum(own, ({ size }) => size),
        children: own,
      };
    });
    return { id: 'memory', name: '', size: 0, children };
  });
  const onDemand = (id: string): boolean =>
    id === 'on-demand' || files.some(({ path, loads }) => path === id && loads === 'on-demand');
</script>

<header class="row">
  <h1>{t('Memory files')}</h1>
  <span class="dim grow clip">
    {memory.value &&
      t('{start} tokens at start, and up to {later} more on demand', {
        start: tokens(root.children[0]?.size ?? 0),
        later: tokens(root.children[1]?.size ?? 0),
      })}
  </span>
  <label class="row dim figure">
    {t('Agent')}
    <select bind:value={agent}>
      {#each Object.entries(app.agents) as [id, name] (id)}<option value={id}>{name}</option>{/each}
    </select>
  </label>
</header>
{#if files.length}
  <div class="map">
    <Treemap
      {root}
      look={({ id, name, size }, role) => ({
        hue: onDemand(id) ? 'var(--files)' : 'var(--memory)',
        faded: role === 'tile' && !shown.some(({ path }) => path === id),
        tip: dotted(name, t('{size} tokens', { size: tokens(size) })),
      })}
      selected={picked?.path}
      onpick={({ id }) => app.adjust({ file: id })}
    />
  </div>
  <div class="split grow">
    <div class="stack">
      <input
        type="search"
        placeholder={t('Type a path to see what reading it pulls in')}
        aria-label={t('Type a path to see what reading it pulls in')}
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
            <span class="when"><Badge of={loadings()[file.loads]} /></span>
            <span class="clip">{file.label}</span>
            {#if file.problems.length || drift(file.path)?.stale}<span
                class="doubt inked figure"
                data-tip={file.problems.join('\n') || t('edited mid-session')}
              >
                ⚠
              </span>{/if}
            <span class="dim small grow kind">{fileKinds()[file.kind]}</span>
            <span class="figure">{file.loads === 'never' ? '' : tokens(file.tokens)}</span>
          </button>
        {:else}
          <Status empty={t('Reading that path pulls in nothing')} />
        {/each}
      </div>
      {#if memory.value?.servers.length}
        <p class="dim small breaks">
          {t('MCP servers: {names}', { names: memory.value.servers.join(', ') })}
        </p>
      {/if}
    </div>
    {#if picked}<FileCard {survey} {stamp} file={picked} drift={drift(picked.path)} />{/if}
  </div>
{:else if memory.error}
  <Status empty={t('The project’s folder cannot be read on this machine')}>{memory.error}</Status>
{:else if memory.value}
  <Status empty={t('No memory files load here')}>
    {t(
      'Put the rules that should outlast a conversation in CLAUDE.md or AGENTS.md in the project’s folder.',
    )}
  </Status>
{:else}
  <Status />
{/if}

<style>
  .map {
    flex: none;
    height: 26vh;
  }
  .file {
    padding-block: 5px;
  }
  .when {
    flex: none;
    min-width: 96px;
  }
  .kind {
    min-width: max-content;
  }
</style>
