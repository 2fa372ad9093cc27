<!-- The session, the chosen request and each compaction at API prices. -->
<script lang="ts">
  import { dollars } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Cost } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import PriceDialog from './PriceDialog.svelte';

  const view = useSession();
  const asked = query(
    'costs',
    () => ({ session: view.session }),
    () => view.revision,
  );
  const costs = $derived(asked.value);
  let editing = $state<string>();
  const parts: [keyof Cost, string, string][] = $derived([
    [
      'cache_read',
      t('Cache reads'),
      t('The part of the window that was sent before, at a small share of the price.'),
    ],
    [
      'cache_write',
      t('Cache writes'),
      t('What was new in the window, and was stored for the next requests.'),
    ],
    ['input', t('Other input'), t('What was sent without being stored.')],
    ['output', t('Output'), t('What the assistant wrote: replies, thinking, edits and plans.')],
  ]);
  const whole = (cost: Cost | null | undefined): number | undefined =>
    cost ? cost.input + cost.output + cost.cache_read + cost.cache_write : undefined;
  const each = $derived(costs?.requests.map((cost) => whole(cost) ?? 0) ?? []);
  const most = $derived(each.reduce((a, b) => Math.max(a, b), 1e-9));
</script>

<aside class="card stack scroll">
  <h2 data-tip={t('A subscription is billed otherwise. Subagents are not included.')}>
    {t('Cost at API prices')}
  </h2>
  {#if costs}
    {#if costs.total}
      {const request = $derived(costs.requests[view.request])}
      <svg
        viewBox="0 0 {each.length} 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t('The cost of each request')}
        data-tip={t('The cost of each request')}
      >
        <path
          d="M0 100{each
            .map((cost, at) => `V${(100 - (cost / most) * 100).toFixed(1)}H${at + 1}`)
            .join('')}V100z"
        />
        <line x1={view.request + 0.5} x2={view.request + 0.5} y2="100" />
      </svg>
      <table>
        <thead>
          <tr>
            <td></td><th class="figure">{t('Session')}</th><th class="figure">
              {t('Request {n}', { n: view.request + 1 })}
            </th>
          </tr>
        </thead>
        <tbody>
          {#each parts as [part, name, meaning] (part)}
            <tr>
              <td data-tip={meaning}>{name}</td><td class="figure">
                {dollars(costs.total[part])}
              </td><td class="figure">
                {dollars(request?.[part], 3)}
              </td>
            </tr>
          {/each}
          <tr>
            <td><b>{t('Total')}</b></td><td class="figure">
              <b>{dollars(whole(costs.total))}</b>
            </td><td class="figure"><b>{dollars(whole(request), 3)}</b></td>
          </tr>
        </tbody>
      </table>
      {const unpriced = $derived(costs.requests.filter((cost) => !cost).length)}
      {#if unpriced}<p class="notice doubt">
          {t('The total leaves out {n} {n|request|requests} with no known price.', { n: unpriced })}
        </p>{/if}
      {#each costs.compactions as cost, at (at)}
        <p
          class="row"
          data-tip={[
            t('An estimate: writing the summary, and caching the new window.'),
            ...parts.map(([part, name]) => `${name} ${dollars(cost?.[part])}`),
          ].join('\n')}
        >
          <span class="grow">{t('Compaction #{n}', { n: at + 1 })}</span><span class="figure">
            ≈ {dollars(whole(cost))}
          </span>
        </p>
      {/each}
    {/if}
    {#if view.timeline.estimated}<p class="dim">
        {t('Without recorded sizes there is no cost to tell.')}
      </p>{/if}
    {#each view.timeline.estimated ? [] : Object.entries(costs.prices) as [model, price] (model)}
      <p class="small dim breaks">
        {price
          ? t('{model}: prices as of {month}, or your own.', { model, month: costs.as_of })
          : t('No price is known for {model}.', { model })}
        <button class="link" onclick={() => (editing = model)}>{t('Set prices…')}</button>
      </p>
    {/each}
    {#if editing !== undefined}<PriceDialog
        model={editing}
        price={costs.prices[editing] ?? null}
        onclose={() => (editing = undefined)}
      />{/if}
  {:else}
    <Status error={asked.error} />
  {/if}
</aside>

<style>
  svg {
    height: 54px;
    fill: var(--setup);
  }
  line {
    stroke: var(--accent);
    stroke-width: 2;
    vector-effect: non-scaling-stroke;
  }
  th,
  td {
    padding-inline: 0;
  }
  th + th {
    padding-left: 8px;
  }
</style>
