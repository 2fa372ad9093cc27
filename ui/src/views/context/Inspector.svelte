<!-- One item: its size and basis, why it is there, what it cost, and its text. -->
<script lang="ts">
  import { keepScroll } from '../../lib/scroll';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { dotted, percent, tokens, sum } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { term, isPlan } from '../../lib/terms';
  import type { Moment, Routed, Tile } from '../../lib/types';
  import FateLabel from '../../parts/FateLabel.svelte';
  import PagedText from '../../parts/PagedText.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import { tileName } from '../../parts/treemap/tree';

  interface Props {
    tile: Tile;
    /** All that the context holds. */
    tiles: Tile[];
    moment: Moment;
    /** Its route at compaction number `compaction`, from 0. */
    fate: Routed | undefined;
    compaction: number;
  }
  const { tile, tiles, moment, fate, compaction }: Props = $props();
  const view = useSession();
  const which = $derived({ session: view.session, moment, id: tile.id });
  const asked = query('detail', () => ({ ...which, from: 0 }));
  const detail = $derived(asked.value);
  const subagents = query('subagents', () =>
    tile.category === 'subagent' ? { session: view.session } : null,
  );
  const subagent = $derived(
    subagents.value?.find(({ call, reports }) => [call, ...reports].includes(tile.index ?? -1)),
  );
  const total = $derived(sum(tiles, (other) => other.tokens));
  /** The map draws a result and its call as one. */
  const call = $derived(
    tiles.findLast(
      ({ origin, label, index }) =>
        tile.origin === 'result' &&
        origin === 'call' &&
        label === tile.label &&
        (index ?? 0) < (tile.index ?? 0),
    ),
  );
  const share = $derived(fate?.share ? percent(fate.share, 1) : null);
</script>

<aside class="card stack inspector">
  {#key tile.id}<div
      class="stack scroll grow"
      {@attach detail && !asked.loading && keepScroll(view.saved.scrolled, tile.id)}
    >
      <div class="stack tight">
        <h2 class="breaks">{tileName(tile)}</h2>
        <p class="dim" data-tip={t(`category-${tile.category}.meaning`)}>
          {dotted(
            t(`category-${tile.category}`),
            tile.since < view.count && t('timeline-request', { n: tile.since + 1 }),
            detail?.time && view.when(detail.time),
          )}
        </p>
        <p>
          <b class="big">{t('common-number', { n: tile.tokens })}</b>
          <span class="dim small" data-tip={term(`basis-${tile.basis}`).meaning}>
            {t(tile.basis === 'measured' ? 'context-size-counted' : 'context-size-estimated', {
              n: tile.tokens,
              share: percent(tile.tokens, total),
            })}
          </span>
        </p>
        {#if call}<p class="dim small">
            {t('context-with-call', { size: tokens(call.tokens + tile.tokens) })}
          </p>{/if}
      </div>
      {#if tile.from_disk}<p class="notice doubt">
          {t('context-from-disk')}
        </p>{/if}
      {#if tile.shrunk}
        <p class="notice doubt">
          {t('context-shrunk')}
        </p>
      {/if}
      {#if detail}
        <div class="stack tight app-only">
          <h3>{t('context-why')}</h3>
          <p class="breaks">{detail.why}</p>
        </div>
        {#if detail.requests}
          <div class="stack tight">
            <h3>{t('context-cost')}</h3>
            <p>
              {t('context-sent-with', {
                n: detail.requests,
                size: tokens(detail.requests * tile.tokens),
              })}
            </p>
          </div>
        {/if}
        {#if fate}
          <div class="stack tight">
            <h3>{t('context-at-compaction', { n: compaction + 1 })}</h3>
            <p><FateLabel fate={fate.fate} route={term(`route-${fate.route}`)} /></p>
            <p>
              {#if share && fate.route === 'summarised'}
                {t('context-share-in-summary', { share })}
              {:else if share && fate.route === 'cut-short'}
                {t('context-share-back', { share })}
              {/if}
            </p>
          </div>
        {/if}
        {#if detail.image}
          <img src={detail.image} alt={tile.label} />
        {:else if detail.text.total_bytes}
          <div class="stack tight">
            <h3>{t('context-content')}</h3>
            <div class="well content">
              <PagedText
                first={detail.text}
                markdown={tile.category === 'summary' || isPlan(tile)}
                bind:opened={
                  () => view.saved.inspected.get(tile.id),
                  (page) => view.saved.inspected.set(tile.id, page)
                }
                more={async (from) => (await ask('detail', { ...which, from })).text}
              />
            </div>
          </div>
        {/if}
      {:else}
        <Status error={asked.error} />
      {/if}
    </div>{/key}
  <div class="row wrap app-only">
    {#if tile.index !== null}
      {const index = $derived(tile.index)}
      <button class="button" onclick={() => app.showMessage(index)}>
        {t('common-show-in-conversation')}
      </button>
    {/if}
    {#if detail?.text.total_bytes}
      <button class="button" onclick={() => app.copy(ask('whole_tile', which))}>
        {t('common-copy')}
      </button>
    {/if}
    {#if subagent?.session}
      {const session = $derived(subagent.session)}
      <button class="button" onclick={() => view.openSubagent(session, subagent.parent_tokens)}>
        {t('subagents-open')}
      </button>
    {/if}
  </div>
</aside>

<style>
  .big {
    margin-right: 4px;
    font-size: 23px;
  }
  img {
    max-width: 100%;
    align-self: start;
    border-radius: 6px;
  }
</style>
