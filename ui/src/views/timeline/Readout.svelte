<!-- What the request under the pointer holds. -->
<script lang="ts">
  import { clock, dotted, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { families, hue } from '../../lib/terms';
  import type { Timeline } from '../../lib/types';

  const {
    timeline,
    request,
    x,
    flip,
  }: { timeline: Timeline; request: number; x: number; flip: boolean } = $props();
  const prompt = $derived(timeline.prompts.findLast(([first]) => first <= request)?.[1]);
  const sizes = $derived(
    timeline.layers
      .map(([family, sizes]) => ({ family, size: sizes[request] ?? 0 }))
      .filter(({ size }) => size > 0)
      .reverse(),
  );
</script>

<div
  class="card small"
  style:left="{x + (flip ? -14 : 14)}px"
  style:translate={flip ? '-100%' : '0'}
>
  <p class="row">
    <b class="grow">
      {dotted(t('Request {n}', { n: request + 1 }), clock((timeline.times[request] ?? 0) * 1000))}
    </b>
    <b>{tokens(timeline.tokens[request] ?? 0)}</b>
  </p>
  {#each sizes as { family, size } (family)}
    <p class="row">
      <span class="swatch" style:--hue={hue(family)}></span>
      <span class="grow">{families()[family].name}</span>
      <span class="figure dim">{tokens(size)}</span>
    </p>
  {/each}
  {#if prompt}<p class="dim breaks prompt">“{prompt}”</p>{/if}
</div>

<style>
  div {
    position: absolute;
    z-index: 5;
    top: 6px;
    width: 230px;
    padding: 8px 10px;
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  .prompt {
    margin-top: 5px;
  }
</style>
