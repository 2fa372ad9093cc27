<!-- A compaction's items, grouped by route, beside the inspector. -->
<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { sum, tokens } from '../../lib/format';
  import { arrowKeys } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { categories, categoryMeanings, hue, routes } from '../../lib/terms';
  import type { Diff, Route, Routed } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Status from '../../parts/Status.svelte';
  import Inspector from '../context/Inspector.svelte';
  import { tileName } from '../context/tree';
  import { byRoute, type Group } from './groups';

  interface Props {
    diff: Diff;
    index: number;
    /** The group that is open. */
    route: Route;
    only?: (item: Routed) => boolean;
  }
  let { diff, index, route = $bindable(), only = () => true }: Props = $props();
  const fresh = $derived(diff.arrivals.filter((item) => item.route === 'new'));
  const groups = $derived([
    ...byRoute(diff.items.filter(only)).reverse(),
    ...byRoute(fresh.filter(only)),
  ]);
  const open = $derived(groups.find((group) => group.route === route) ?? groups[0]);
  let pickedId = $state<string>();
  const picked = $derived(open?.items.find(({ id }) => id === pickedId) ?? open?.items[0]);
  const isNew = $derived(picked?.route === 'new');
</script>

{#snippet heading(group: Group)}
  <button class="choice row" aria-expanded={group === open} onclick={() => (route = group.route)}>
    <span class="dim small" aria-hidden="true">{group === open ? '▾' : '▸'}</span>
    <Badge of={routes()[group.route]} />
    <span class="dim small grow">{t('{n} {n|item|items}', { n: group.items.length })}</span>
    <b class="figure">{tokens(group.size)}</b>
  </button>
{/snippet}

{#if open && picked}
  <div class="split grow">
    <div class="groups scroll">
      {#each groups as group (group.route)}
        {@render heading(group)}
        {#if group === open}
          <div
            class="items"
            style:max-height="{group.items.length * 29}px"
            style:min-height="{Math.min(4, group.items.length) * 29}px"
            {@attach arrowKeys}
          >
            <VList class="scroll" data={group.items} getKey={(item) => item.id}>
              {#snippet children(item)}
                <button
                  class="choice row item"
                  data-choice
                  aria-current={item === picked}
                  onclick={() => (pickedId = item.id)}
                >
                  <span class="swatch" style:--hue={hue(item.family)}></span>
                  <span class="grow clip">{tileName(item)}</span>
                  <span class="dim small figure" data-tip={categoryMeanings()[item.category]}>
                    {categories()[item.category]}
                  </span>
                  <span class="figure size">{tokens(item.tokens)}</span>
                </button>
              {/snippet}
            </VList>
          </div>
        {/if}
      {/each}
    </div>
    <Inspector
      tile={picked}
      total={sum(isNew ? diff.arrivals : diff.items, (item) => item.tokens)}
      moment={isNew ? { after: index } : { before: index }}
      fate={picked}
      compaction={index}
    />
  </div>
{:else}
  <Status empty={t('The window held nothing of this kind')} />
{/if}

<style>
  .groups {
    display: flex;
    flex-direction: column;
  }
  .choice {
    flex: none;
    height: 29px;
    padding-block: 0;
  }
  .items {
    flex: 1 1 0;
    margin-left: 18px;
  }
  .size {
    width: 42px;
    text-align: end;
  }
</style>
