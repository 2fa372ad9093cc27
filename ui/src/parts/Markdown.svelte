<script lang="ts">
  import { Lexer, type Token } from 'marked';
  import type { Snippet } from 'svelte';
  import MarkdownNodes from './MarkdownNodes.svelte';
  import { cutAt, type Cut } from './passages';

  interface Props {
    text: string;
    /** Pieces of the source, by an id. `mark` draws each of them. */
    passages?: Map<number, string>;
    mark?: Snippet<Cut>;
  }
  const { text, passages, mark }: Props = $props();
  /** Thousands of nested quotes or lists would overflow the stack. */
  const TOO_DEEP = /^(?:\s*(?:>|[-*+] |\d+\. )){40}|^\s{400}\S|[*_[]{200}/m;
  const tokens = $derived.by((): Token[] | null => {
    try {
      return TOO_DEEP.test(text) ? null : Lexer.lex(text, { gfm: true, breaks: true });
    } catch {
      return null;
    }
  });
  const cuts = $derived(tokens && passages ? cutAt(tokens, passages) : undefined);
</script>

<div class="markdown breaks">
  {#if tokens}<MarkdownNodes {tokens} {cuts} {mark} />{:else}<pre>{text}</pre>{/if}
</div>

<style>
  .markdown :global {
    > * + *,
    li > :is(pre, p + p) {
      margin-top: 8px;
    }
    h4 {
      margin: 14px 0 0;
      font-size: 13.5px;
    }
    h4:first-child {
      margin-top: 0;
    }
    ul,
    ol {
      padding-left: 22px;
    }
    li {
      margin-top: 3px;
    }
    code {
      border-radius: 3px;
      padding: 0 3px;
      background: var(--raised);
    }
    blockquote {
      margin-inline: 0;
      border-left: 3px solid var(--line);
      padding-left: 10px;
    }
    hr {
      border: 0;
      border-top: 1px solid var(--line);
    }
  }
</style>
