<!-- Two windows side by side: two sessions' first requests, or any two requests. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { hue } from '../../lib/terms';
  import type { SessionSummary, Window } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import Side from './Side.svelte';
  import { differences, type Difference } from './differences';
  import type { SavedView } from './saved.svelte';

  const { sessions, sides }: { sessions: SessionSummary[]; sides: SavedView['sides'] } = $props();
  const usable = $derived(sessions.filter(({ requests }) => requests > 0));
  const [newer, older] = untrack(() => usable);
  let left = $state.raw<Window>();
  let right = $state.raw<Window>();
  const rows = $derived(left && right ? differences([left.tiles, right.tiles]) : []);
  const signed = (change: number): string =>
    change ? `${change > 0 ? '+' : '−'}${tokens(Math.abs(change))}` : '0';
</script>

{#snippet figures([first, second]: Difference['sizes'])}
  {const change = $derived(first === null || second === null ? null : second - first)}
  <td class="figure">{first === null ? '?' : tokens(first)}</td>
  <td class="figure">{second === null ? '?' : tokens(second)}</td>
  <td class={['figure inked', !change ? 'neutral' : change < 0 ? 'good' : 'bad']}>
    {change === null ? '?' : signed(change)}
  </td>
{/snippet}

{#if newer}
  <p class="dim">
    {t('overview-compare-about')}
    {#if rows.some(({ sizes }) => sizes.includes(null))}{t('overview-compare-hidden')}{/if}
  </p>
  <div class="split sides">
    <Side
      name="A"
      chosen={sides[0]}
      sessions={usable}
      initial={(older ?? newer).key}
      onwindow={(window) => (left = window)}
    />
    <Side
      name="B"
      chosen={sides[1]}
      sessions={usable}
      initial={newer.key}
      onwindow={(window) => (right = window)}
    />
  </div>
  {#if left && right}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="scroll grow" tabindex="0">
      <table>
        <thead>
          <tr>
            <th>{t('context-item')}</th><th class="figure">A</th><th class="figure">B</th><th
              class="figure"
            >
              {t('overview-difference')}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <td><b>{t('context-whole')}</b></td>{@render figures([left.tokens, right.tokens])}
          </tr>
          {#each rows as { name, family, sizes } (`${family} ${name}`)}
            <tr>
              <td>
                <span class="row breaks">
                  <span class="swatch" style:--hue={hue(family)}></span>{family === 'unrecorded'
                    ? `${t('family-unrecorded')}: ${name}`
                    : name}
                </span>
              </td>
              {@render figures(sizes)}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
{:else}
  <Status empty={t('context-no-request')} />
{/if}

<style>
  .sides {
    height: 42vh;
    column-gap: 28px;
  }
</style>
