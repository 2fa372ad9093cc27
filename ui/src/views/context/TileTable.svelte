<script lang="ts">
  import { VList, type VListHandle } from 'virtua/svelte';
  import { percent } from '../../lib/format';
  import { arrowKeys } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { returnTo, topOf } from '../../lib/scroll';
  import { hue, term } from '../../lib/terms';
  import type { Tile } from '../../lib/types';
  import Label from '../../parts/Label.svelte';
  import { useSession } from '../../state/session.svelte';
  import { tileName } from '../../parts/treemap/tree';

  interface Props {
    tiles: Tile[];
    total: number;
    selected: string | undefined;
    onpick: (id: string) => void;
  }
  const { tiles, total, selected, onpick }: Props = $props();
  const columns: { name: string; key: (tile: Tile) => string | number }[] = $derived([
    { name: t('context-item'), key: (tile) => tile.label.toLowerCase() },
    { name: t('context-kind'), key: (tile) => t(`category-${tile.category}`) },
    { name: t('context-basis'), key: (tile) => tile.basis },
    { name: t('context-since'), key: (tile) => tile.since },
    { name: t('context-tokens'), key: (tile) => tile.tokens },
  ]);
  const { saved } = useSession();
  const [column, direction] = $derived(saved.order);
  let list = $state<VListHandle>();
  $effect(() => returnTo(list, saved.tableTop));
  const sorted = $derived.by(() => {
    const key = columns[column]?.key ?? (() => 0);
    return tiles.toSorted((a, b) =>
      key(a) < key(b) ? -direction : key(a) > key(b) ? direction : 0,
    );
  });
</script>

<div class="line heads small dim">
  {#each columns as { name }, at (at)}
    <button
      class={{ end: at > 2 }}
      aria-pressed={at === column}
      onclick={() => (saved.order = [at, at === column ? -direction : at > 2 ? -1 : 1])}
    >
      {name}
      {at === column ? (direction > 0 ? '↑' : '↓') : ''}
    </button>
  {/each}
</div>
<div class="grow" {@attach arrowKeys}>
  <VList
    class="scroll"
    data={sorted}
    getKey={(tile) => tile.id}
    onscroll={() => (saved.tableTop = list && topOf(list))}
    bind:this={list}
  >
    {#snippet children(tile)}
      <button
        class="choice line"
        data-choice
        aria-current={tile.id === selected}
        onclick={() => onpick(tile.id)}
      >
        <span class="row">
          <span class="swatch" style:--hue={hue(tile.family)}></span><Label text={tileName(tile)} />
        </span>
        <span class="dim clip" data-tip={t(`category-${tile.category}.meaning`)}>
          {t(`category-${tile.category}`)}
        </span>
        <span class="dim clip" data-tip={term(`basis-${tile.basis}`).meaning}>
          {term(`basis-${tile.basis}`).name}
        </span>
        <span class="dim figure end">{tile.since + 1}</span>
        <span class="figure end">{t('common-number', { n: tile.tokens })}</span>
        <span class="dim figure end">{percent(tile.tokens, total)}</span>
      </button>
    {/snippet}
  </VList>
</div>

<style>
  .line {
    display: grid;
    grid-template-columns: 1fr minmax(60px, 24%) 78px 104px 62px 36px;
    gap: 8px;
    padding: 5px 10px;
  }
  .heads {
    margin-bottom: -6px;
    border-bottom: 1px solid var(--line);
    white-space: nowrap;
  }
  /* The name matters most, and the inspector has the rest. */
  @media (max-width: 1180px) {
    .line {
      grid-template-columns: 1fr 104px 58px 34px;
    }
    .line > :is(:nth-child(2), :nth-child(3)) {
      display: none;
    }
  }
  .end {
    text-align: end;
  }
</style>
