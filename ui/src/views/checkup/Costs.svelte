<!-- The session, the chosen request and each compaction at API prices. -->
<script lang="ts">
  import { dollars, month } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { Cost } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import PriceDialog from './PriceDialog.svelte';

  const view = useSession();
  const asked = query('costs', () => ({ session: view.session }));
  const costs = $derived(asked.value);
  let editing = $state<string>();
  const parts: [(cost: Cost) => number, string, string][] = $derived([
    [(cost) => cost.input + cost.cache_write, t('cost-new'), t('cost-new-tip')],
    [(cost) => cost.cache_read, t('cost-cache-read'), t('cost-cache-read-tip')],
    [(cost) => cost.output, t('cost-output'), t('cost-output-tip')],
  ]);
  const whole = (cost: Cost | null | undefined): number | undefined =>
    cost ? cost.input + cost.output + cost.cache_read + cost.cache_write : undefined;
  const each = $derived(costs?.requests.map((cost) => whole(cost) ?? 0) ?? []);
  const most = $derived(each.reduce((a, b) => Math.max(a, b), 1e-9));
</script>

<aside class="card stack scroll">
  <h2>{t('cost-title')}</h2>
  <p class="dim small">{t('cost-about')}</p>
  {#if costs}
    {#if costs.total}
      {const request = $derived(costs.requests[view.request])}
      <svg
        viewBox="0 0 {each.length} 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t('cost-chart')}
      >
        <path
          d="M0 100{each
            .map((cost, at) => `V${(100 - (cost / most) * 100).toFixed(1)}H${at + 1}`)
            .join('')}V100z"
        />
        <line x1={view.request + 0.5} x2={view.request + 0.5} y2="100" />
      </svg>
      <p class="dim small caption">{t('cost-chart')}</p>
      <table>
        <thead>
          <tr>
            <td></td><th class="figure">{t('common-session')}</th><th class="figure">
              {t('common-request', { n: view.request + 1 })}
            </th>
          </tr>
        </thead>
        <tbody>
          {#each parts as [part, name, meaning] (name)}
            <tr>
              <td data-tip={meaning}>{name}</td><td class="figure">
                {dollars(part(costs.total))}
              </td><td class="figure">
                {dollars(request && part(request), 3)}
              </td>
            </tr>
          {/each}
          <tr>
            <td><b>{t('common-total')}</b></td><td class="figure">
              <b>{dollars(whole(costs.total))}</b>
            </td><td class="figure"><b>{dollars(whole(request), 3)}</b></td>
          </tr>
        </tbody>
      </table>
      {const unpriced = $derived(costs.requests.filter((cost) => !cost).length)}
      {#if unpriced}<p class="notice doubt">
          {t('cost-unpriced', { n: unpriced })}
        </p>{/if}
      {#each costs.compactions as cost, at (at)}
        <p
          class="dim small"
          data-tip={[
            t('cost-compaction-tip'),
            ...parts.map(([part, name]) => `${name} ${dollars(cost && part(cost))}`),
          ].join('\n')}
        >
          {t('cost-compaction', { n: at + 1, cost: dollars(whole(cost)) })}
        </p>
      {/each}
    {/if}
    {#if view.timeline.estimated}<p class="dim">
        {t('cost-unknown')}
      </p>{/if}
    {#each view.timeline.estimated ? [] : Object.entries(costs.prices) as [model, price] (model)}
      <p class="small dim breaks">
        {price
          ? t('cost-as-of', { model, month: month(Date.parse(`${costs.as_of}-15`)) })
          : t('cost-no-price', { model })}
        <button class="link" onclick={() => (editing = model)}>{t('cost-set-prices')}</button>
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
  .caption {
    margin-top: -8px;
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
  th + th,
  td + td {
    padding-left: 14px;
  }
</style>
