<script lang="ts" module>
  export interface Look {
    /** Any CSS colour. */
    hue: string;
    /** For what is not known from the transcript. */
    striped?: boolean;
    faded?: boolean;
    /** Put before the size, so that a colour is never the only sign. */
    mark?: string;
    tip: string;
  }
</script>

<script lang="ts" generics="N extends Node & { children: N[] }">
  import { splitPath, tokens } from '../../lib/format';
  import { boxes } from './boxes';
  import type { Memory, Node, Rect } from './layout';

  interface Props {
    root: N;
    look: (node: N, role: 'header' | 'tile') => Look;
    selected: string | undefined;
    onpick: (node: N) => void;
  }
  const { root, look, selected, onpick }: Props = $props();
  /** Below the first level, headers too are named after the session's files and commands. */
  const zoomed = $derived(root.id.includes('/'));
  const LETTER_PIXELS = 6.5;
  /** A path that is too long loses its folders, not its end. */
  function fitted(name: string, room: number): string {
    return (name.length * LETTER_PIXELS > room - 12 && splitPath(name)[1]) || name;
  }
  /** A second line needs the height for it, and more than a letter or two to hold. */
  const wraps = (name: string, room: Rect): boolean =>
    room.height >= 56 && name.length * LETTER_PIXELS > room.width + 6;
  let [width, height] = $state([0, 0]);
  // Layout's own scratch space; nothing is drawn from it.
  const memory: Memory = new Map();
  /** In an order that never changes, because a moved element would skip its transition. */
  const shown = $derived(
    width
      ? boxes(root, width, height, memory).sort((a, b) => (a.node.id < b.node.id ? -1 : 1))
      : [],
  );
  const GLIDE_MILLIS = 160;
  let changed = 0;
  /** Tiles glide to their new places, but not while changes follow each other: they would only lag. */
  const glides = $derived.by(() => {
    const before = changed;
    changed = performance.now();
    return shown.length > 0 && changed - before > GLIDE_MILLIS * 2;
  });
</script>

<div
  class="treemap"
  style:--glide="{glides ? GLIDE_MILLIS : 0}ms"
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  {#each shown as { node, role, rect } (node.id)}
    {const { hue, striped, faded, mark, tip } = $derived(look(node, role))}
    {const roomy = $derived(rect.width > 44 && rect.height > 19)}
    <button
      class={[role, { striped, faded, selected: node.id === selected, line: rect.height < 40 }]}
      aria-label="{node.name} {tokens(node.size)}"
      tabindex={roomy ? 0 : -1}
      data-tip={tip}
      style:--hue={hue}
      style:left="{rect.x}px"
      style:top="{rect.y}px"
      style:width="{rect.width}px"
      style:height="{rect.height}px"
      onclick={() => onpick(node)}
    >
      {#if roomy}
        {const name = $derived(fitted(node.name, rect.width))}
        <span
          class={['name', wraps(name, rect) ? 'wraps' : 'clip']}
          data-private={role === 'tile' || zoomed ? '' : undefined}
        >
          {name}
        </span>
        {#if rect.height >= 40 || rect.width > 110}
          {const size = $derived(tokens(node.size))}
          <span class="size figure">
            {mark}
            {rect.width > (size.length + (mark ? 4 : 2)) * 6 ? size : ''}
          </span>{/if}
      {/if}
    </button>
  {/each}
</div>

<style>
  .treemap {
    position: relative;
    height: 100%;
    overflow: hidden;
  }
  button {
    position: absolute;
    display: flex;
    flex-direction: column;
    align-items: stretch;
    overflow: hidden;
    background-color: color-mix(in srgb, var(--hue) var(--tile-strength), var(--page));
    font-size: 12px;
    transition: var(--glide) ease-out;
    transition-property: left, top, width, height;
  }
  .tile:hover {
    background-color: color-mix(in srgb, var(--hue) calc(var(--tile-strength) + 12%), var(--page));
  }
  span {
    margin-inline: 7px 4px;
  }
  .name {
    margin-top: 4px;
  }
  .wraps {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .size {
    font-size: 11px;
    opacity: 0.8;
  }
  .line {
    flex-direction: row;
    align-items: baseline;
  }
  .line .name {
    margin-top: 2px;
  }
  .line .size {
    margin-left: 0;
  }
  .header {
    background-color: var(--hue);
    color: var(--on-hue);
  }
  .header .name {
    font-weight: 650;
  }
  .header .size {
    font-size: 12px;
    opacity: 1;
  }
  .tile.striped {
    background-image: repeating-linear-gradient(
      135deg,
      transparent 0 7px,
      color-mix(in srgb, var(--hue) 22%, transparent) 7px 9px
    );
  }
  .faded {
    opacity: 0.25;
  }
  .selected {
    outline: 2px solid var(--text);
    outline-offset: -2px;
  }
</style>
