<!-- The two windows to one scale, cut by route. -->
<script lang="ts">
  import { sum, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { routes } from '../../lib/terms';
  import type { Diff, Route } from '../../lib/types';
  import { byRoute } from './groups';

  const { diff, onpick }: { diff: Diff; onpick: (route: Route) => void } = $props();
  let width = $state(800);
  const bars = $derived(
    [
      {
        name: t('Before'),
        items: diff.items,
        tip: t('The last request, and what was added after it.'),
      },
      {
        name: t('After'),
        items: diff.arrivals,
        tip:
          diff.after === null
            ? t('An estimate: no request has followed yet.')
            : t('The first request after the compaction.'),
      },
    ].map(({ items, ...bar }) => ({
      ...bar,
      groups: byRoute(items),
      size: sum(items, (item) => item.tokens),
    })),
  );
  const most = $derived(Math.max(1, ...bars.map(({ size }) => size)));
</script>

<div class="bars">
  {#each bars as bar, at (at)}
    <span class="dim small" data-tip={bar.tip}>
      {bar.name}
      {at && diff.after === null ? '≈' : ''}{tokens(bar.size)}
    </span>
    <div class="bar" bind:clientWidth={width}>
      {#each bar.groups as { route, size } (route)}
        {const { name, symbol, tone, meaning } = $derived(routes()[route])}
        {const pixels = $derived((size / most) * width)}
        {const label = $derived(`${name} ${tokens(size)}`)}
        <button
          class="small {tone}"
          style:width="{pixels}px"
          aria-label={label}
          data-tip={`${symbol} ${label}\n${meaning}`}
          onclick={() => onpick(route)}
        >
          {#if pixels > label.length * 6.5 + 26}{symbol} {label}{:else if pixels > 56}{symbol}
            {tokens(size)}{:else if pixels > 18}{symbol}{/if}
        </button>
      {/each}
    </div>
  {/each}
</div>

<style>
  .bars {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 5px 16px;
  }
  .bar {
    display: flex;
    gap: 2px;
    overflow: hidden;
  }
  button {
    min-width: 3px;
    height: 23px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--fill);
    color: var(--ink);
    text-indent: 6px;
    white-space: nowrap;
  }
</style>
