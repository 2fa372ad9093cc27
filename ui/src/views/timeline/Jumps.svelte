<!-- Names the causes of the largest jumps, beside them. -->
<script lang="ts">
  import { splitPath, tokens } from '../../lib/format';
  import { useSession } from '../../state/session.svelte';
  import { ceiling, type Axis } from './axis';

  const { axis }: { axis: Axis } = $props();
  const view = useSession();
  const [WIDTH, MOST] = [190, 4];
  /** A label is left out unless this many letters fit. The other two are widths in pixels. */
  const [READABLE, LETTER, SIZE] = [11, 6.5, 60];
  const named = $derived.by(() => {
    const { jumps, tokens: sizes, limits } = view.timeline;
    const top = ceiling(
      sizes.reduce((most, size) => Math.max(most, size), 1),
      limits.window,
    );
    const chosen: { x: number; y: number; room: number; grown: number; name: string }[] = [];
    for (const [request, grown, cause] of jumps.toSorted((a, b) => b[1] - a[1])) {
      const [x, y] = [axis.x(request), (sizes[request] ?? 0) / top];
      const opened = view.compactions.findLast((marker) => marker.request <= request)?.request ?? 0;
      const room = Math.min(x - Math.max(0, axis.x(opened)) - 4, WIDTH);
      const name = splitPath(cause)[1] || cause;
      // The label of the auto-compact line stands in the top left corner.
      const isFree =
        room > Math.min(name.length, READABLE) * LETTER + SIZE &&
        (x - room > WIDTH || y < 0.6) &&
        chosen.every((other) => Math.abs(other.x - x) > WIDTH);
      if (isFree && request < axis.end && chosen.length < MOST)
        chosen.push({ x, y, room, grown, name });
    }
    return chosen;
  });
</script>

{#each named as { x, y, room, grown, name } (x)}
  <p
    class="row jump"
    style:right="{axis.width - x}px"
    style:top="max(0px, {100 - y * 100}% - 15px)"
    style:max-width="{room}px"
  >
    <span class="clip" data-private>{name}</span>
    <b class="figure">+{tokens(grown)}</b>
  </p>
{/each}

<style>
  p {
    position: absolute;
    gap: 4px;
    border-right: 1px solid var(--text);
    padding: 0 3px;
    background: color-mix(in srgb, var(--page) 82%, transparent);
    font-size: 11px;
    line-height: 15px;
    pointer-events: none;
  }
</style>
