<!-- Draws parsed Markdown as elements. HTML stays text, and links and images lead nowhere. -->
<script lang="ts">
  import type { MarkedToken, Token } from 'marked';
  import Nodes from './MarkdownNodes.svelte';

  const { tokens }: { tokens: Token[] } = $props();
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

{#each tokens as MarkedToken[] as token, at (at)}
  {#if token.type === 'paragraph' || token.type === 'heading' || token.type === 'blockquote' || token.type === 'strong' || token.type === 'em' || token.type === 'del' || token.type === 'list_item'}
    <svelte:element this={TAGS[token.type]}><Nodes tokens={token.tokens} /></svelte:element>
  {:else if token.type === 'list'}
    <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined}>
      <Nodes tokens={token.items} />
    </svelte:element>
  {:else if token.type === 'table'}
    <table>
      <thead>
        <tr>
          {#each token.header as cell, at (at)}<th><Nodes tokens={cell.tokens} /></th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each token.rows as row, at (at)}
          <tr>
            {#each row as cell, at (at)}<td><Nodes tokens={cell.tokens} /></td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if token.type === 'code'}
    <pre class="well">{token.text}</pre>
  {:else if token.type === 'codespan'}
    <code>{token.text}</code>
  {:else if token.type === 'link'}
    <u data-tip={token.href}><Nodes tokens={token.tokens} /></u>
  {:else if token.type === 'text' && token.tokens}
    <Nodes tokens={token.tokens} />
  {:else if token.type === 'text' || token.type === 'escape'}
    {token.text}
  {:else if token.type === 'br'}
    <br />
  {:else if token.type === 'hr'}
    <hr />
  {:else if token.type !== 'space'}
    <span class="verbatim">{token.raw}</span>
  {/if}
{/each}

<style>
  .verbatim {
    white-space: pre-wrap;
  }
</style>
