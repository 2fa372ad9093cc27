<!-- One item: its size and basis, why it is there, what it cost, and its text. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { dotted, percent, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { bases, categories, categoryMeanings, routes } from '../../lib/terms';
  import type { Moment, Routed, Tile } from '../../lib/types';
  import FateLabel from '../../parts/FateLabel.svelte';
  import PagedText from '../../parts/PagedText.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import { tileName } from './tree';

  interface Props {
    tile: Tile;
    total: number;
    moment: Moment;
    /** Its route at compaction number `compaction`, from 0. */
    fate: Routed | undefined;
    compaction: number;
  }
  const { tile, total, moment, fate, compaction }: Props = $props();
  const view = useSession();
  const which = $derived({ session: view.session, moment, id: tile.id });
  const asked = query(
    'detail',
    () => ({ ...which, from: 0 }),
    () => view.revision,
  );
  const detail = $derived(asked.value);
  const subagents = query(
    'subagents',
    () => (tile.category === 'subagent' ? { session: view.session } : null),
    () => view.revision,
  );
  const subagent = $derived(
    subagents.value?.find(({ call, reports }) => [call, ...reports].includes(tile.index ?? -1)),
  );
  const share = $derived(fate?.share ? percent(fate.share, 1) : null);
</script>

<aside class="card stack inspector">
  <div class="stack scroll grow">
    <div class="stack tight">
      <h2 class="breaks">{tileName(tile)}</h2>
      <p class="dim" data-tip={categoryMeanings()[tile.category]}>
        {dotted(
          categories()[tile.category],
          tile.since < view.count && t('request {n}', { n: tile.since + 1 }),
          detail?.time && view.when(detail.time),
        )}
      </p>
      <p>
        <b class="big">{t('{n}', { n: tile.tokens })}</b>
        <span class="dim small" data-tip={bases()[tile.basis].meaning}>
          {dotted(
            t('{n|token|tokens}, {basis}', { n: tile.tokens, basis: bases()[tile.basis].name }),
            percent(tile.tokens, total),
          )}
        </span>
      </p>
    </div>
    {#if tile.from_disk}<p class="notice doubt">
        {t('From today’s disk. The file may have been different then.')}
      </p>{/if}
    {#if tile.shrunk}
      <p class="notice doubt">
        {t(
          'The bill has no room for all of this, so it is drawn smaller than its text. The client probably cleared it without a record.',
        )}
      </p>
    {/if}
    {#if detail}
      <div class="stack tight app-only">
        <h3>{t('Why it is here')}</h3>
        <p class="breaks">{detail.why}</p>
      </div>
      {#if detail.requests}
        <div class="stack tight">
          <h3>{t('What it cost')}</h3>
          <p>
            {t('Sent with {n} {n|request|requests}: {size} tokens in all.', {
              n: detail.requests,
              size: tokens(detail.requests * tile.tokens),
            })}
          </p>
        </div>
      {/if}
      {#if fate}
        <div class="stack tight">
          <h3>{t('At compaction #{n}', { n: compaction + 1 })}</h3>
          <p>
            <FateLabel fate={fate.fate} route={routes()[fate.route]} />
            {#if share && ['summarised', 'named-only', 'dropped'].includes(fate.route)}
              {t('{share} of its rare words are in the summary', { share })}
            {:else if share && fate.route === 'cut-short'}
              {t('{share} of its lines came back', { share })}
            {/if}
          </p>
        </div>
      {/if}
      {#if detail.image}
        <img src={detail.image} alt={tile.label} />
      {:else if detail.text.total_bytes}
        <div class="stack tight">
          <h3>{t('Content')}</h3>
          <div class="well content">
            <PagedText
              first={detail.text}
              markdown={tile.category === 'summary'}
              more={async (from) => (await ask('detail', { ...which, from })).text}
            />
          </div>
        </div>
      {/if}
    {:else}
      <Status error={asked.error} />
    {/if}
  </div>
  <div class="row wrap app-only">
    {#if tile.index !== null}
      {const index = $derived(tile.index)}
      <button class="button" onclick={() => app.showMessage(index)}>
        {t('Show in conversation')}
      </button>
    {/if}
    {#if detail?.text.total_bytes}
      <button class="button" onclick={() => app.copy(ask('whole_tile', which))}>
        {t('Copy')}
      </button>
    {/if}
    {#if subagent?.session}
      {const session = $derived(subagent.session)}
      <button class="button" onclick={() => view.openSubagent(session, subagent.parent_tokens)}>
        {t('Open its session')}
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
