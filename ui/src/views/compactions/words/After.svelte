<!-- All that the model has after a compaction: the summary, kept messages, files and memory. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { dotted, tokenCount } from '../../../lib/format';
  import { t } from '../../../lib/words';
  import type { Routed } from '../../../lib/types';
  import Fold from './Fold.svelte';
  import Text from './Text.svelte';
  import { useReading } from './reading.svelte';
  import { describe } from './terms';

  const reading = useReading();
  const { diff, words } = $derived(reading);
  const texts = $derived(new Map(words.texts));
  const isNew = ({ line }: Routed): boolean => (line ?? 0) > diff.line;
  const shown = $derived(
    diff.arrivals.filter(({ index, category }) => category === 'summary' || texts.get(index ?? -1)),
  );
  const names = (items: Routed[]): string =>
    [...new Set(items.map(({ label }) => label.split('/').at(-1)))].join(', ');
  const gone = $derived(words.instructions.length);

  const folds = $derived.by(() => {
    let rest = diff.arrivals.filter((item) => !shown.includes(item));
    const take = (test: (item: Routed) => boolean): Routed[] => {
      const taken = rest.filter(test);
      rest = rest.filter((item) => !test(item));
      return taken;
    };
    const setup = take(
      ({ family, origin }) =>
        family === 'setup' || (family === 'unrecorded' && origin === 'startup'),
    );
    const memory = take(({ family }) => family === 'memory');
    const named = take(({ origin }) => origin === 'pointer');
    const files = take(({ origin }) => origin === 'put-back');
    const kept = take((item) => item.line !== null && !isNew(item));
    return [
      { items: kept, name: t('compaction-work-kept', { what: describe(kept) }) },
      { items: files, name: t('compaction-files-put-back', { names: names(files) }) },
      { items: named, name: t('compaction-files-named', { names: names(named) }) },
      {
        items: memory,
        name: t('compaction-memory', { names: names(memory) }),
        warning: gone ? t('compaction-files-lost', { n: gone }) : undefined,
      },
      { items: rest, name: t('label-hidden') },
      { items: setup, name: t('compaction-setup') },
    ];
  });

  function title(item: Routed): string {
    if (item.category === 'summary') return t('category-summary');
    if (item.origin === 'hook') return t('compaction-by-hook');
    if (item.origin === 'note') return t('compaction-by-note');
    if (isNew(item)) return t('compaction-you-after');
    return item.category === 'user' ? t('compaction-message-kept') : t('compaction-reply-kept');
  }
</script>

{#each shown as item (item.id)}
  {const text = $derived(texts.get(item.index ?? -1) ?? '')}
  <article class={['card', item.category]} data-holds={item.index}>
    <header class="row small">
      <span class="dim grow clip">
        {dotted(title(item), tokenCount(item.tokens))}
      </span>
      {#if text && item.category === 'summary'}
        <button class="link app-only" onclick={() => app.copy(text)}>{t('common-copy')}</button>
      {/if}
    </header>
    {#if item.index === diff.summary && diff.focus}
      <p class="notice neutral">{t('compaction-focus', { focus: diff.focus })}</p>
    {/if}
    {#if text}
      <Text index={item.index} {text} />
    {:else}
      <p class="dim">
        {texts.size ? t('compaction-encrypted') : t('compaction-not-in-report')}
      </p>
    {/if}
  </article>
{/each}
{#if diff.summary === null}<p class="notice neutral">
    {t('compaction-no-summary')}
  </p>{/if}
{#each folds as { items, name, warning }, at (at)}
  {#if items.length}<Fold key="after-{at}" {items} {name} {warning} side="after" />{/if}
{/each}

<style>
  article {
    padding: 6px 12px 10px;
    background: color-mix(in srgb, var(--panel) 55%, var(--page));
    line-height: 1.55;
  }
  header,
  .notice {
    margin-bottom: 3px;
  }
</style>
