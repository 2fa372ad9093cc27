<!-- A text that arrives a page at a time, so that no message carries megabytes. -->
<script lang="ts">
  import { app } from '../lib/app.svelte';
  import { percent } from '../lib/format';
  import { t } from '../lib/words';
  import type { TextPage } from '../lib/types';
  import ClickableWords from './ClickableWords.svelte';
  import Markdown from './Markdown.svelte';

  interface Props {
    first: TextPage;
    more: (from: number) => Promise<TextPage>;
    markdown?: boolean;
    /** Words to mark. Pages are fetched until they show. */
    marked?: string | null;
    /** All that has been fetched. It holds for as long as `first` is the start of the same text. */
    opened?: TextPage;
    /** Makes each word something to click. */
    onword?: (word: string) => void;
  }
  let { first, more, markdown = false, marked, opened = $bindable(), onword }: Props = $props();
  const page = $derived(
    opened?.total_bytes === first.total_bytes && opened.text.startsWith(first.text)
      ? opened
      : first,
  );
  // Colour codes in command output would show as stray brackets.
  const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[[0-9;]*[A-Za-z]`, 'g');
  const text = $derived(page.text.replace(ESCAPES, ''));
  const pieces = $derived(
    marked
      ? text.split(
          new RegExp(
            `(${marked.replace(/[^\p{L}\p{N}\s]/gu, escaped).replace(/\s+/g, '\\s+')})`,
            'iu',
          ),
        )
      : [text],
  );

  function escaped(sign: string): string {
    return `\\u{${sign.codePointAt(0)?.toString(16)}}`;
  }

  async function extend(from: number): Promise<void> {
    const start = page;
    const next = await more(from);
    if (page.text === start.text) opened = { ...next, text: start.text + next.text };
  }
  $effect(() => {
    if (marked && pieces.length === 1 && page.next !== null) void app.attempt(extend(page.next));
  });
</script>

{#if onword}
  <ClickableWords {text} {onword} />
{:else if pieces.length > 1}
  <!-- prettier-ignore -->
  <pre class={{ markdown }}>{#each pieces as piece, at (at)}{#if at % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}</pre>
{:else if markdown}<Markdown {text} />{:else}<pre>{text}</pre>{/if}
{#if page.next !== null}
  {const from = $derived(page.next)}
  <div>
    <button class="link small" onclick={() => app.attempt(extend(from))}>
      {t('common-show-more', { share: percent(from, page.total_bytes) })}
    </button>
  </div>
{/if}

<style>
  .markdown {
    font: inherit;
  }
</style>
