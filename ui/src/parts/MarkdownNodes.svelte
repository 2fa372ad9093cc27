<!-- Draws parsed Markdown as elements. HTML stays text, and links and images lead nowhere. -->
<script lang="ts">
  import type { MarkedToken, Token } from 'marked';
  import type { Snippet } from 'svelte';
  import Nodes from './MarkdownNodes.svelte';
  import type { Cut } from './passages';

  const { tokens, cuts, mark }: { tokens: Token[]; cuts?: Map<Token, Cut[]>; mark?: Snippet<Cut> } =
    $props();
  const TAGS = {
    paragraph: 'p',
    heading: 'h4',
    blockquote: 'blockquote',
    strong: 'b',
    em: 'em',
    del: 'del',
    list_item: 'li',
  };
</script>

{#snippet words(token: Token, whole: string)}
  {#each cuts?.get(token) ?? [] as [text, passage, last], at (at)}{#if passage === null}{text}{:else}{@render mark?.(
        text,
        passage,
        last,
      )}{/if}{:else}{whole}{/each}
{/snippet}

{#each tokens as MarkedToken[] as token, at (at)}
  {#if token.type === 'paragraph' || token.type === 'heading' || token.type === 'blockquote' || token.type === 'strong' || token.type === 'em' || token.type === 'del' || token.type === 'list_item'}
    <svelte:element this={TAGS[token.type]}>
      <Nodes tokens={token.tokens} {cuts} {mark} />
    </svelte:element>
  {:else if token.type === 'list'}
    <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined}>
      <Nodes tokens={token.items} {cuts} {mark} />
    </svelte:element>
  {:else if token.type === 'table'}
    <table>
      <thead>
        <tr>
          {#each token.header as cell, at (at)}<th>
              <Nodes tokens={cell.tokens} {cuts} {mark} />
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each token.rows as row, at (at)}
          <tr>
            {#each row as cell, at (at)}<td><Nodes tokens={cell.tokens} {cuts} {mark} /></td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if token.type === 'code'}
    <pre class="well">{@render words(token, token.text)}</pre>
  {:else if token.type === 'codespan'}
    <code>{@render words(token, token.text)}</code>
  {:else if token.type === 'link'}
    <u data-tip={token.href}><Nodes tokens={token.tokens} {cuts} {mark} /></u>
  {:else if token.type === 'text' && token.tokens}
    <Nodes tokens={token.tokens} {cuts} {mark} />
  {:else if token.type === 'text' || token.type === 'escape'}
    {@render words(token, token.text)}
  {:else if token.type === 'br'}
    <br />
  {:else if token.type === 'hr'}
    <hr />
  {:else if token.type !== 'space'}
    <span class="verbatim">{@render words(token, token.raw)}</span>
  {/if}
{/each}

<style>
  .verbatim {
    white-space: pre-wrap;
  }
</style>
