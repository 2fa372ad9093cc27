<!-- A list of findings to tick, beside the proof for the chosen one. -->
<script lang="ts">
  import { clock, dotted, sum } from '../../lib/format';
  import { arrowKeys } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { routes, type Outcome } from '../../lib/terms';
  import type { Diff, Finding, Findings, LostInstruction } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Status from '../../parts/Status.svelte';
  import Inspector from '../context/Inspector.svelte';
  import Aftermath from './Aftermath.svelte';
  import Proof from './Proof.svelte';
  import { fateOf, fates, kinds, moots, remarks } from './fates';

  interface Props {
    diff: Diff;
    index: number;
    shown: Finding[];
    /** What stands below the statements in the main list. */
    extras: Findings | undefined;
    chosen: string[];
    ontick: (id: string, on: boolean) => void;
  }
  interface Row {
    id: string;
    fate: Outcome;
    text: string;
    facts: string;
    tickable: boolean;
  }
  const { diff, index, shown, extras, chosen, ontick }: Props = $props();

  function statementRow(finding: Finding): Row {
    const { id, text, kind, time, remark, moot, dismissed, pinned } = finding;
    const facts = dotted(
      kinds()[kind],
      time && clock(time),
      remark && remarks()[remark],
      moot && moots()[moot],
      dismissed && t('dismissed'),
      pinned && t('pinned'),
    );
    return { id, text: text.replaceAll('**', ''), facts, fate: fateOf(finding), tickable: true };
  }

  function instructionRow({ id, label, path, about, cut, back }: LostInstruction): Row {
    const fate = back ? fates().restored : cut ? routes()['cut-short'] : fates().lost;
    const facts = dotted(about, back && t('back at request {n}', { n: back.request + 1 }));
    return { id, text: label, facts, fate, tickable: !!path };
  }

  const rows = $derived([
    ...shown.map(statementRow),
    ...(extras?.instructions.map(instructionRow) ?? []),
  ]);
  let pickedId = $state<string>();
  const picked = $derived(rows.find(({ id }) => id === pickedId) ?? rows[0]);
  const finding = $derived(shown.find(({ id }) => id === picked?.id));
  const tile = $derived(diff.items.find(({ id }) => id === picked?.id));
</script>

<div class={['grow', picked ? 'split' : 'stack']}>
  <div class="stack tight scroll" {@attach arrowKeys}>
    {#each rows as { id, fate, text, facts, tickable } (id)}
      <div class={['choice finding', { current: id === picked?.id }]}>
        <input
          type="checkbox"
          class="app-only"
          aria-label={t('Put in the note')}
          disabled={!tickable}
          checked={chosen.includes(id)}
          onchange={(event) => ontick(id, event.currentTarget.checked)}
        />
        <button data-choice aria-current={id === picked?.id} onclick={() => (pickedId = id)}>
          <span><Badge of={fate} /></span>
          <span class="breaks words">{text}</span>
          <span class="dim small breaks facts">{facts}</span>
        </button>
      </div>
    {:else}
      <Status empty={extras ? t('Nothing here needs a look') : t('There are no such statements')}>
        {#if extras}{t(
            'The other lists show what was kept, and the files and output that were dropped.',
          )}{/if}
      </Status>
    {/each}
    {#if extras}<Aftermath findings={extras} />{/if}
  </div>
  {#if finding}
    <Proof {finding} {index} />
  {:else if tile}
    <Inspector
      {tile}
      total={sum(diff.items, (item) => item.tokens)}
      moment={{ before: index }}
      fate={tile}
      compaction={index}
    />
  {/if}
</div>

<style>
  .finding {
    display: flex;
    gap: 12px;
    padding-block: 0;
  }
  input {
    align-self: start;
    margin-top: 10px;
  }
  button {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(78px, auto) 1fr;
    column-gap: 8px;
    padding-block: 7px;
  }
  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .facts {
    grid-column: 2;
  }
</style>
