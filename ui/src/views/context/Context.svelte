<!-- What one request's window holds, as a treemap or a table, beside the inspector. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dotted, percent, tokens } from '../../lib/format';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { caveats } from '../../lib/terms';
  import Choice from '../../parts/Choice.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import Crumbs from './Crumbs.svelte';
  import Inspector from './Inspector.svelte';
  import Largest from './Largest.svelte';
  import Legend from './Legend.svelte';
  import TileMap from './TileMap.svelte';
  import TileTable from './TileTable.svelte';
  import type { Scene } from './look';
  import { growTree, matches, trail } from './tree';

  const view = useSession();
  const { session, saved } = view;
  const { zoom } = saved;
  let filterInput = $state<HTMLInputElement>();

  const asked = query(
    'window',
    () => ({ session, moment: view.moment }),
    () => view.revision,
    () => view.nextMoment && { session, moment: view.nextMoment },
  );
  const context = $derived(asked.value);
  const next = $derived(view.nextCompaction);
  const diff = query(
    'diff',
    () =>
      next >= 0 && (saved.colouring === 'fate' || zoom.picked)
        ? { session, compaction: next }
        : null,
    () => view.revision,
  );
  const fates = $derived(new Map(diff.value?.items.map((item) => [item.id, item])));
  const crumbs = $derived(
    trail(growTree(context?.tiles.filter((tile) => matches(tile, saved.filter)) ?? []), zoom.group),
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
    if (view.timeline.abandoned.includes(view.request)) return t('on a branch that was rewound');
    if (app.place.request === null && view.request < view.count - 1) return t('the session’s peak');
    if (view.compactions[next]?.request === view.request + 1)
      return t('last before compaction #{n}', { n: next + 1 });
    const previous = view.compactions.findLastIndex(({ request }) => request === view.request);
    return previous >= 0 && t('first after compaction #{n}', { n: previous + 1 });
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
        ? t('No request yet')
        : t('Request {n}', { n: context.request + 1 })}
    </h2>
    <span
      class="dim grow clip"
      data-tip={view.timeline.estimated
        ? caveats().estimated.meaning
        : t('The tiles add up to what this request was billed.')}
    >
      {dotted(
        t('{size} tokens', { size: tokens(context.tokens) }),
        view.timeline.limits.window_source !== 'unknown' &&
          t('{share} full', { share: percent(context.tokens, view.timeline.limits.window) }),
        position,
      )}
    </span>
    {#if saved.shape === 'map'}
      <span class="dim figure">{t('Colour by')}</span>
      <Choice
        label={t('Colour by')}
        options={[
          { value: 'kind', name: t('Kind') },
          { value: 'age', name: t('Age') },
          {
            value: 'fate',
            name: next < 0 ? t('Fate') : t('Fate at #{n}', { n: next + 1 }),
            disabled: next < 0,
            tip: t('What the next compaction did with each item'),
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
          placeholder={t('Filter')}
          aria-label={t('Filter items')}
          bind:value={saved.filter}
          bind:this={filterInput}
        />
        <Choice
          label={t('View')}
          options={[
            { value: 'map', name: t('Map') },
            { value: 'table', name: t('Table') },
          ]}
          bind:value={saved.shape}
        />
      </div>
      {#if !root.tiles.length}
        <Status empty={t('Nothing matches the filter')} />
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
        total={context.tokens}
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
