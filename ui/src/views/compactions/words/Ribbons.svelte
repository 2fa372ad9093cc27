<!-- The bands between each passage in view and its match. -->
<script lang="ts">
  import { ribbons, type Ribbon } from './ribbons';

  interface Props {
    before: HTMLElement | undefined;
    after: HTMLElement | undefined;
    moves: number;
  }
  const { before, after, moves }: Props = $props();
  let all = $state.raw<Ribbon[]>([]);
  let width = $state(0);
  let waiting = 0;
  $effect(() => {
    void moves;
    if (!before || !after) return;
    const sides = [before, after] as const;
    waiting ||= requestAnimationFrame(() => ([all, waiting] = [ribbons(...sides), 0]));
  });

  function outline({ left: [a, b], right: [c, d] }: Ribbon): string {
    const half = width / 2;
    return `M0 ${a}C${half} ${a} ${half} ${c} ${width} ${c}V${d}C${half} ${d} ${half} ${b} 0 ${b}z`;
  }
</script>

<div bind:clientWidth={width}>
  <svg class="ribbons" aria-hidden="true">
    {#each all as ribbon, at (at)}
      <path
        class={[ribbon.tone, { chosen: ribbon.chosen, faint: ribbon.faint }]}
        d={outline(ribbon)}
      />
    {/each}
  </svg>
</div>

<style>
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  path {
    fill: var(--hue);
    opacity: 0.26;
  }
  .faint {
    stroke: var(--hue);
    opacity: 0.2;
  }
  .chosen {
    fill: var(--accent);
    opacity: 0.4;
  }
</style>
