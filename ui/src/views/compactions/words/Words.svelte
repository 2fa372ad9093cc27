<!-- The conversation before a compaction beside all that the model has after it. -->
<script lang="ts">
  import { ofFate } from '../../../lib/terms';
  import { tick, untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { sum, tokens } from '../../../lib/format';
  import { shortcuts } from '../../../lib/keys.svelte';
  import { t } from '../../../lib/words';
  import { frame, keepScroll, returnTo, topOf } from '../../../lib/scroll';
  import After from './After.svelte';
  import Fold from './Fold.svelte';
  import Message from './Message.svelte';
  import Minimap from './Minimap.svelte';
  import Quoted from './Quoted.svelte';
  import Rest from './Rest.svelte';
  import Ribbons from './Ribbons.svelte';
  import { useReading } from './reading.svelte';
  import { bringTo, nearestJoined, targetOf } from './ribbons';
  import { describe } from './terms';

  const reading = useReading();
  const { bookmark } = reading;
  const { diff, rows, stops } = $derived(reading);
  let list = $state<VListHandle>();
  let before = $state<HTMLElement>();
  let after = $state<HTMLElement>();
  /** Raised whenever something on either side has moved. */
  let moves = $state(0);
  /** A virtual list needs a few frames to draw and measure a far row. */
  const SETTLING_FRAMES = 12;
  const MARKED = ['kept', 'cut', 'gone'] as const;

  async function reveal(choice: NonNullable<typeof reading.choice>): Promise<void> {
    await tick();
    const own = (): HTMLElement | null | undefined =>
      before?.querySelector(`[data-spot=${choice.list}-${choice.at}]`);
    if (choice.list === 'inventions') {
      return bringTo(after?.querySelector(`[data-spot=${choice.list}-${choice.at}]`), after);
    }
    const row = rows.findIndex((row) => {
      if (row.kind === 'quoted') return row.at === reading.at;
      if (row.kind !== 'message') return row.kind === 'rest';
      return !reading.finding?.apart && row.message.index === reading.finding?.index;
    });
    if (choice.from !== 'before') {
      if (!own()) list?.scrollToIndex(row);
      for (let n = 0; n < SETTLING_FRAMES && reading.choice === choice; n++) {
        bringTo(own(), before?.firstElementChild);
        await frame();
      }
    }
    if (choice.from !== 'after' && reading.choice === choice && after) {
      const source = nearestJoined(own(), before);
      bringTo(targetOf(source, after), after, source?.getBoundingClientRect().top);
    }
  }
  $effect(() => {
    const { choice } = reading;
    if (choice && list && choice !== bookmark.revealed)
      untrack(() => void reveal((bookmark.revealed = choice)));
  });
  $effect(() => returnTo(list, bookmark.top));

  function watch(side: HTMLElement): () => void {
    const [sizes, changes] = [
      new ResizeObserver(() => moves++),
      new MutationObserver(() => moves++),
    ];
    sizes.observe(side);
    changes.observe(side, { subtree: true, childList: true, attributeFilter: ['style', 'class'] });
    return () => [sizes, changes].forEach((observer) => observer.disconnect());
  }
  shortcuts({ Escape: () => (reading.choice = undefined) });
</script>

<div class="words grow" onscrollcapture={() => moves++}>
  <div class="row before-title">
    <p class="grow clip">
      <b>{t('compaction-before')}</b>
      <span class="dim">{tokens(diff.before ?? sum(diff.items, (item) => item.tokens))}</span>
    </p>
    {#if stops.length}
      <span class="row dim small figure steps">
        <button
          aria-label={t('compaction-previous')}
          data-tip="{t('compaction-previous')} (P)"
          onclick={() => reading.step(-1, false)}
        >
          ‹
        </button>
        {reading.stop < 0
          ? t('compaction-stops', { n: stops.length })
          : t('compaction-stop', { n: reading.stop + 1, all: stops.length })}
        <button
          aria-label={t('compaction-next')}
          data-tip="{t('compaction-next')} (N)"
          onclick={() => reading.step(1, false)}
        >
          ›
        </button>
      </span>
    {/if}
  </div>
  <p class="clip after-title">
    <b>{t('compaction-after')}</b>
    <span class="dim">
      {diff.after === null
        ? `≈${tokens(sum(diff.arrivals, (item) => item.tokens))}`
        : tokens(diff.after)} · {t('compaction-after-about')}
    </span>
  </p>
  <Minimap {list} {moves} />
  <div class="before" bind:this={before} {@attach watch}>
    <VList
      class="scroll"
      data={rows}
      getKey={({ key }) => key}
      onscroll={() => (bookmark.top = list && topOf(list))}
      bind:this={list}
    >
      {#snippet children(row)}
        <div class="gap">
          {#if row.kind === 'message'}
            <Message message={row.message} />
          {:else if row.kind === 'quoted'}
            <Quoted at={row.at} />
          {:else if row.kind === 'fold'}
            <Fold key={row.key} items={row.items} name={describe(row.items)} side="before" />
          {:else}
            <Rest />
          {/if}
        </div>
      {/snippet}
    </VList>
  </div>
  <Ribbons {before} {after} {moves} />
  <div
    class="stack scroll after"
    bind:this={after}
    {@attach watch}
    {@attach keepScroll(bookmark.scrolled, 'after')}
  >
    <After />
  </div>
  <p class="key small dim">
    {#each MARKED.map(ofFate) as { tone, name, meaning }, at (name)}
      <span class={MARKED[at] === 'gone' ? 'bad' : tone} data-tip={meaning}>{name}</span>
    {/each}
    <span class="calm">{t('compaction-calm')}</span>
    <br /><i>{t('compaction-bands')}</i>
  </p>
</div>

<style>
  .words {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / 22px 1fr clamp(30px, 4.5vw, 76px) 1fr;
    row-gap: 4px;
    margin-top: -4px;
  }
  .before-title {
    grid-column: 2;
  }
  .after-title {
    grid-column: 4;
    align-self: center;
  }
  .key {
    grid-column: 1 / -1;
  }
  .key span {
    margin-right: 6px;
    border-radius: 3px;
    padding: 0 5px;
    background: var(--fill);
    color: var(--text);
  }
  .key .calm {
    background: var(--raised);
    text-decoration-line: underline;
    text-decoration-style: dotted;
    text-underline-offset: 3px;
  }
  .key i {
    font-style: normal;
  }
  @media (max-height: 740px) {
    .key :is(i, br) {
      display: none;
    }
  }
  .steps {
    gap: 2px;
  }
  .steps button {
    border-radius: 4px;
    padding: 0 8px;
    font-size: 15px;
    line-height: 1.3;
  }
  .steps button:hover {
    background: var(--raised);
  }
  .gap {
    padding: 0 7px 6px 0;
  }
  .after {
    padding-right: 7px;
    gap: 6px;
  }
  /* A sentence on either side, in the colour of its fate. */
  .words :global(.mark) {
    border-radius: 3px;
    background: color-mix(in srgb, var(--fill) 80%, transparent);
    cursor: pointer;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  .words :global(.mark.chosen) {
    background: color-mix(in srgb, var(--hue) 34%, var(--page));
    box-shadow: 0 2px 0 var(--accent);
  }
</style>
