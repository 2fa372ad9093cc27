<!-- A text that arrives a page at a time, so that no message carries megabytes. -->
<script lang="ts">
  import { app } from '../lib/app.svelte';
  import { percent } from '../lib/format';
  import { t } from '../lib/phrase';
  import type { TextPage } from '../lib/types';
  import Markdown from './Markdown.svelte';

  interface Props {
    first: TextPage;
    more: (from: number) => Promise<TextPage>;
    markdown?: boolean;
  }
  const { first, more, markdown = false }: Props = $props();
  let page = $derived(first);
  // Colour codes in command output would show as stray brackets.
  const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[[0-9;]*[A-Za-z]`, 'g');
  const text = $derived(page.text.replace(ESCAPES, ''));

  async function extend(from: number): Promise<void> {
    const start = page;
    const next = await more(from);
    if (page === start) page = { ...next, text: start.text + next.text };
  }
</script>

{#if markdown}<Markdown {text} />{:else}<pre>{text}</pre>{/if}
{#if page.next !== null}
  {const from = $derived(page.next)}
  <div>
    <button class="link small" onclick={() => app.attempt(extend(from))}>
      {t('Show more ({share} shown)', { share: percent(from, page.total_bytes) })}
    </button>
  </div>
{/if}
