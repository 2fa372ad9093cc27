<!-- What one request's window holds, as a treemap or a table, beside the inspector. -->
<script lang="ts">
  import { dotted, percent, tokenCount } from '../../lib/format';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { term } from '../../lib/terms';
  import Choice from '../../parts/Choice.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import Crumbs from './Crumbs.svelte';
  import Inspector from './Inspector.svelte';
  import Largest from './Largest.svelte';
  import Legend from './Legend.svelte';
  import TileMap from './TileMap.svelte';
  import TileTable from './TileTable.svelte';
  import type { Scene } from './look';
  import { growTree, matches, trail } from '../../parts/treemap/tree';

  const view = useSession();
  const { session, saved } = view;
  const { zoom } = saved;
  let filterInput = $state<HTMLInputElement>();

  const asked = query('window', () => ({ session, moment: view.moment }), {
    likely: () => view.nextMoment && { session, moment: view.nextMoment },
  });
  const context = $derived(asked.value);
  const next = $derived(view.nextCompaction);
  const diff = query('diff', () =>
    next >= 0 && (saved.colouring === 'fate' || zoom.picked) ? { session, compaction: next } : null,
  );
  const fates = $derived(new Map(diff.value?.items.map((item) => [item.id, item])));
  const crumbs = $derived(
    trail(
      growTree(
        context?.tiles.filter((tile) => matches(tile, saved.filter)) ?? [],
        saved.filter.trim() ? t('context-filtered') : undefined,
      ),
      zoom.group,
    ),
  );
  const root = $derived(crumbs.at(-1));
  const tile = $derived(context?.tiles.find(({ id }) => id === zoom.picked?.tile));
  const scene: Scene = $derived({
    colouring: saved.colouring === 'fate' && next < 0 ? 'kind' : saved.colouring,
    total: context?.tokens ?? 0,
    request: context?.request ?? 0,
    oldest: Math.min(...(context?.tiles.map(({ since }) => since) ?? [])),
    fates,
  });
  const position = $derived.by(() => {
    if (view.timeline.abandoned.includes(view.request)) return t('context-rewound');
    if (view.request < view.count - 1 && view.request === view.peak) return t('context-peak');
    if (view.compactions[next]?.request === view.request + 1)
      return t('context-before-compaction', { n: next + 1 });
    const previous = view.compactions.findLastIndex(({ request }) => request === view.request);
    return previous >= 0 && t('context-after-compaction', { n: previous + 1 });
  });

  shortcuts({
    Escape: () => zoom.back(crumbs),
    '/': () => filterInput?.focus(),
    t: () => (saved.shape = saved.shape === 'map' ? 'table' : 'map'),
  });
</script>

{#if context && root}
  <div class="row">
    <h2 class="figure">
      {context.request === null
        ? t('context-no-request')
        : t('common-request', { n: context.request + 1 })}
    </h2>
    <span
      class="dim grow clip"
      data-tip={view.timeline.estimated ? term('caveat-estimated').meaning : t('context-adds-up')}
    >
      {dotted(
        tokenCount(context.tokens),
        view.timeline.limits.window_source !== 'unknown' &&
          t('context-share-full', { share: percent(context.tokens, view.timeline.limits.window) }),
        position,
      )}
    </span>
    {#if saved.shape === 'map'}
      <span class="dim figure">{t('context-colour-by')}</span>
      <Choice
        label={t('context-colour-by')}
        options={[
          { value: 'kind', name: t('context-kind') },
          { value: 'age', name: t('context-age') },
          {
            value: 'fate',
            name: next < 0 ? t('context-fate') : t('context-fate-at', { n: next + 1 }),
            disabled: next < 0,
            tip: t('context-fate-tip'),
          },
        ]}
        bind:value={() => scene.colouring, (chosen) => (saved.colouring = chosen)}
      />
    {/if}
  </div>
  <div class="split grow">
    <div class="stack">
      <div class="row">
        <Crumbs {crumbs} onzoom={(id) => (zoom.group = id)} />
        <input
          type="search"
          placeholder={t('common-filter')}
          aria-label={t('context-filter')}
          bind:value={saved.filter}
          bind:this={filterInput}
        />
        <Choice
          label={t('common-view')}
          options={[
            { value: 'map', name: t('context-map') },
            { value: 'table', name: t('context-table') },
          ]}
          bind:value={saved.shape}
        />
      </div>
      {#if !root.tiles.length}
        <Status empty={t('common-no-match')} />
      {:else if saved.shape === 'map'}
        <TileMap {root} {scene} {zoom} />
        <Legend colouring={scene.colouring} />
      {:else}
        <TileTable
          tiles={root.tiles}
          total={context.tokens}
          selected={zoom.picked?.tile}
          onpick={(id) => (zoom.picked = { tile: id })}
        />
      {/if}
    </div>
    {#if tile}
      <Inspector
        {tile}
        tiles={context.tiles}
        moment={context.request === null ? 'now' : { request: context.request }}
        fate={fates.get(tile.id)}
        compaction={next}
      />
    {:else}
      <Largest
        tiles={root.tiles}
        gone={!!zoom.picked}
        onpick={(id) => (zoom.picked = { tile: id })}
      />
    {/if}
  </div>
{:else}
  <Status error={asked.error} />
{/if}

<style>
  .split {
    grid-template-columns: 1fr clamp(250px, 27%, 420px);
  }
  input {
    width: 130px;
  }
</style>
