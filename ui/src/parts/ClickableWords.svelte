<!-- A text in which a click picks a word, and a drag several. What a mask has hidden stands out. -->
<script lang="ts">
  const { text, onword }: { text: string; onword: (word: string) => void } = $props();
  const HIDDEN = /(\[(?:secret|mail|user|hidden)\])/;
  const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

  /** A password with signs in it is one word. */
  function wordAt(line: string, at: number): string {
    if (UNSPACED.test(line[at] ?? '')) return segmenter.segment(line).containing(at)?.segment ?? '';
    const runs = line.matchAll(/[^\s"'`«»“”()[\]{}<>,;:=/\\|\u3000-\u9fff\uff00-\uffef]+/gu);
    const run = [...runs].find(({ index, 0: word }) => index <= at && at <= index + word.length);
    return run?.[0].replace(/^[*.]+|[*.?]+$/g, '') ?? '';
  }

  function pick(): void {
    const selection = getSelection();
    const node = selection?.anchorNode;
    if (!selection || !(node instanceof Text) || node.parentElement?.matches('mark')) return;
    const word = selection.isCollapsed
      ? wordAt(node.data, selection.anchorOffset)
      : String(selection).trim();
    selection.removeAllRanges();
    if (word) onword(word);
  }
</script>

<!-- From the keyboard, the word is typed into a field beside it. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
<!-- prettier-ignore -->
<pre onclick={pick}>{#each text.split(HIDDEN) as piece, at (at)}{#if at % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}</pre>

<style>
  pre {
    cursor: pointer;
    user-select: text;
  }
</style>
