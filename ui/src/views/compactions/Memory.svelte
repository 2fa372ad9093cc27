<!-- What a compaction did with each instruction file, skill and list. -->
<script lang="ts">
  import { tokenCount } from '../../lib/format';
  import { arrowKeys } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { term } from '../../lib/terms';
  import type { Diff, Fate, Instruction, Routed } from '../../lib/types';
  import FateLabel from '../../parts/FateLabel.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import Inspector from '../context/Inspector.svelte';
  import { mainTiles } from '../../parts/treemap/tree';

  const { diff, index, instructions }: { diff: Diff; index: number; instructions: Instruction[] } =
    $props();
  const view = useSession();
  const WORST_FIRST: Fate[] = ['gone', 'cut', 'unknown', 'kept'];
  const isMemory = ({ family, category, origin }: Routed): boolean =>
    (family === 'memory' || category === 'listing') && origin !== 'result';
  const items = $derived([
    ...(mainTiles({ tiles: diff.items.filter(isMemory) }) as Routed[]).toSorted(
      (a, b) => WORST_FIRST.indexOf(a.fate) - WORST_FIRST.indexOf(b.fate),
    ),
    ...diff.arrivals.filter((item) => item.route === 'new' && isMemory(item)),
  ]);
  let pickedId = $state<string>();
  const picked = $derived(items.find(({ id }) => id === pickedId) ?? items[0]);

  function outlook({ label, category, origin, fate }: Routed): string {
    if (fate === 'kept') return '';
    const back = instructions.find((lost) => lost.label === label)?.back ?? null;
    if (back !== null) return t('compaction-back-at', { n: back + 1 });
    if (category === 'skill') return t('compaction-skill-returns');
    if (category === 'listing') return t('compaction-list-returns');
    return origin === 'on-demand' ? t('compaction-file-returns') : '';
  }
</script>

{#if picked}
  {const isNew = $derived(picked.route === 'new')}
  <div class="split grow">
    <div class="scroll" {@attach arrowKeys}>
      {#each items as item (item.id)}
        <button
          class="choice item"
          data-choice
          aria-current={item === picked}
          onclick={() => (pickedId = item.id)}
        >
          <span class="row">
            <span class="grow breaks">{item.label}</span>
            <FateLabel fate={item.fate} route={term(`route-${item.route}`)} />
            <span class="dim figure size">{tokenCount(item.tokens)}</span>
          </span>
          <span class="dim small">{outlook(item)}</span>
        </button>
      {/each}
    </div>
    <Inspector
      tile={picked}
      tiles={isNew ? diff.arrivals : diff.items}
      moment={isNew ? { after: index } : { before: index }}
      fate={picked}
      compaction={index}
    />
  </div>
{:else}
  <Status empty={t('compaction-no-memory')}>
    {t('compaction-no-memory-hint', { file: view.timeline.memory_file })}
  </Status>
{/if}

<style>
  .size {
    min-width: 76px;
    text-align: end;
  }
</style>
