<!-- Replies, tool work or files in one line, with their size and fate. It opens in place. -->
<script lang="ts">
  import { t } from '../../../lib/words';
  import { sum, tokens } from '../../../lib/format';
  import { FATES, ofFate } from '../../../lib/terms';
  import type { Fate, Routed } from '../../../lib/types';
  import FoldedItem from './FoldedItem.svelte';
  import { useReading } from './reading.svelte';

  interface Props {
    key: string;
    items: Routed[];
    name: string;
    side: 'before' | 'after';
    /** A warning beside the name. */
    warning?: string;
  }
  const { key, items, name, side, warning }: Props = $props();
  const reading = useReading();
  const open = $derived(reading.unfolded.has(key));
  const size = $derived(sum(items, (item) => item.tokens));
  const shares = $derived(
    (Object.keys(FATES) as Fate[])
      .map((fate) => ({
        ...ofFate(fate),
        size: sum(items, (item) => (item.fate === fate ? item.tokens : 0)),
      }))
      .filter(({ size }) => size),
  );
  const main = $derived(shares.toSorted((a, b) => b.size - a.size)[0]);
  const holds = $derived(
    items.map(({ index, from_disk }) => (from_disk ? 'disk' : index)).join(' '),
  );
  /** An edit is told by its call, and other work by its result. */
  const listed = $derived(
    items.filter(({ origin, category }) => origin !== (category === 'edit' ? 'result' : 'call')),
  );
</script>

<section class="fold" data-holds={side === 'after' ? holds : undefined}>
  <button class="row dim small" aria-expanded={open} onclick={() => reading.toggle(key)}>
    <span class="grow breaks">
      <span aria-hidden="true">{open ? '▾' : '▸'}</span>
      {name}
      {#if warning}<span class="bad inked">· {warning}</span>{/if}
    </span>
    {#if side === 'before'}
      <span
        class="bar"
        data-tip={shares
          .map((share) => `${share.symbol} ${share.name} ${tokens(share.size)}`)
          .join('\n')}
      >
        {#each shares as share (share.name)}<i class={share.tone} style:flex-grow={share.size}
          ></i>{/each}
      </span>
    {/if}
    <span class="figure size">
      {tokens(size)}{#if side === 'before' && main}&nbsp;· {shares.length > 1
          ? t('compaction-mostly', { fate: main.name })
          : main.name}{/if}
    </span>
  </button>
  {#if open}
    {#each listed.length ? listed : items as item (item.id)}<FoldedItem {item} {side} />{/each}
  {/if}
</section>

<style>
  section {
    border-radius: 6px;
    background: var(--panel);
  }
  button {
    width: 100%;
    border-radius: 6px;
    padding: 4px 11px;
  }
  button:hover {
    background: var(--raised);
  }
  .bar {
    display: flex;
    flex: none;
    gap: 1px;
    width: 12%;
    height: 6px;
    overflow: hidden;
    border-radius: 2px;
  }
  i {
    background: var(--hue);
    opacity: 0.75;
  }
  /* Dropped work is the usual case, and must not look like an alarm. */
  i.bad {
    background: var(--unrecorded);
  }
  .size {
    min-width: 74px;
    max-width: 34%;
    white-space: normal;
    text-align: end;
  }
</style>
