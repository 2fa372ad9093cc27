<!-- What the request under the pointer holds. -->
<script lang="ts">
  import { dotted, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { hue, term } from '../../lib/terms';
  import { useSession } from '../../state/session.svelte';

  const { request, x, flip }: { request: number; x: number; flip: boolean } = $props();
  const view = useSession();
  const { timeline } = $derived(view);
  const prompt = $derived(timeline.prompts.findLast(([first]) => first <= request)?.[1]);
  const jump = $derived(timeline.jumps.find(([at]) => at === request));
  const asked = query('families', () => ({ session: view.session, request }));
  /** The treemap's figures. Until they come, the chart's own stand in, which go by length. */
  const exact = $derived(asked.value?.[0] === request ? asked.value[1] : undefined);
  const sizes = $derived(
    (exact ?? timeline.layers.map(([family, sizes]) => [family, sizes[request] ?? 0] as const))
      .filter(([, size]) => size > 0)
      .reverse(),
  );
</script>

<div
  class="card small readout"
  style:left="{x + (flip ? -14 : 14)}px"
  style:translate={flip ? '-100%' : '0'}
>
  <p class="row">
    <b class="grow">
      {dotted(
        t('common-request', { n: request + 1 }),
        view.when((timeline.times[request] ?? 0) * 1000),
      )}
    </b>
    <b>{tokens(timeline.tokens[request] ?? 0)}</b>
  </p>
  {#each sizes as [family, size] (family)}
    <p class="row">
      <span class="swatch" style:--hue={hue(family)}></span>
      <span class="grow">{term(`family-${family}`).name}</span>
      <span class="figure dim">{exact ? '' : '≈'}{tokens(size)}</span>
    </p>
  {/each}
  {#if jump}<p class="breaks prompt"><b>+{tokens(jump[1])}</b> {jump[2]}</p>{/if}
  {#if prompt}<p class="dim breaks prompt"><q>{prompt}</q></p>{/if}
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
