<!-- Search in all sessions. -->
<script lang="ts" module>
  import type { Speaker } from '../../lib/types';

  /** The dialog opens as it was left. */
  const wanted = $state({
    text: '',
    where: 'all',
    speaker: null as Speaker | null,
    page: 0,
    at: 0,
  });
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { baseName, date, dotted } from '../../lib/format';
  import { live } from '../../lib/live.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { Hit } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import Excerpt from '../../parts/Excerpt.svelte';
  import Status from '../../parts/Status.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { scope, session } = app.place;
  let list = $state<VListHandle>();
  $effect(() => list?.scrollToIndex(wanted.at, { align: 'nearest' }));
  void ask('index', {});
  const hits = query(
    'search',
    () => {
      const { text, where, speaker, page } = wanted;
      const among = {
        project: where === 'project' ? scope : null,
        session: where === 'session' ? session : null,
      };
      return text.trim() ? { wanted: { text, speaker, page, ...among } } : null;
    },
    { also: () => live.indexing },
  );
  const found = $derived(hits.value);

  function turnTo(page: number): void {
    [wanted.page, wanted.at] = [page, 0];
  }

  function open({ key, project, index, words }: Hit): void {
    const own = project
      ? { kind: 'folder' as const, path: project }
      : { kind: 'transcript' as const, path: key };
    const where = wanted.where !== 'all' && scope ? {} : { scope: own, isSample: false };
    app.openSession(key, { ...where, tab: 'conversation', message: index, words });
    onclose();
  }

  /** Enter waits for the answer to what is typed now. */
  let isOpening = $state(false);
  $effect(() => {
    if (!isOpening || hits.loading) return;
    isOpening = false;
    const hit = found?.hits[wanted.at];
    if (hit) untrack(() => open(hit));
  });

  function press(event: KeyboardEvent): void {
    const all = found?.hits ?? [];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];

    if (step) wanted.at = Math.max(0, Math.min(all.length - 1, wanted.at + step));
    else if (event.key === 'Enter' && !event.isComposing) isOpening = true;
    else if (event.key === 'Escape') onclose();
    else return;
    event.preventDefault();
  }
</script>

<Dialog title={t('search-title')} width={760} {onclose}>
  <input
    type="search"
    placeholder={t('search-field')}
    aria-label={t('search-title')}
    bind:value={wanted.text}
    oninput={() => turnTo(0)}
    onfocus={({ currentTarget }) => currentTarget.select()}
    onkeydown={press}
  />
  <div class="row">
    <Choice
      label={t('search-where')}
      options={[
        { value: 'all', name: t('common-all-projects') },
        { value: 'project', name: t('common-this-project'), disabled: !scope },
        { value: 'session', name: t('search-this-session'), disabled: !session },
      ]}
      bind:value={() => wanted.where, (where) => ((wanted.where = where), turnTo(0))}
    />
    <span class="grow"></span>
    <select aria-label={t('search-speaker')} bind:value={wanted.speaker} onchange={() => turnTo(0)}>
      <option value={null}>{t('search-anyone')}</option>
      <option value="user">{t('search-user')}</option>
      <option value="assistant">{t('search-agent')}</option>
      <option value="summary">{t('search-summaries')}</option>
      <option value="tool">{t('search-tools')}</option>
    </select>
  </div>
  <p class="dim small">{t('search-not-searched')}</p>
  {#if found?.warning}<p class="notice doubt" role="alert">{found.warning}</p>{/if}
  {#if live.indexing[1]}
    <p class="row small dim">
      <progress value={live.indexing[0]} max={live.indexing[1]}></progress>
      {t('search-indexing', {
        done: live.indexing[0],
        all: live.indexing[1],
      })}
    </p>
  {/if}
  <div class="stack hits">
    {#if found?.hits.length}<VList class="scroll" data={found.hits} itemSize={80} bind:this={list}>
        {#snippet children(hit, place)}
          <button
            class="choice stack tight hit"
            aria-current={place === wanted.at}
            onclick={() => open(hit)}
          >
            <span class="row small">
              <b class="clip">{hit.title}</b>
              <span class="dim grow figure facts">
                {dotted(
                  baseName(hit.project),
                  hit.time && date(hit.time),
                  hit.category === 'command' ? t('search-command') : t(`category-${hit.category}`),
                )}
              </span>
              <span class="figure inked {hit.held ? 'good' : 'doubt'}">
                {hit.held ? `✓ ${t('search-held')}` : `○ ${t('conversation-left')}`}
              </span>
            </span>
            <Excerpt parts={hit.text} />
          </button>
        {/snippet}
      </VList>{:else if wanted.text.trim() && !found?.warning}<Status
        error={hits.error}
        empty={found && !live.indexing[1] ? t('search-nothing') : undefined}
      />{/if}
  </div>
  {#snippet actions()}
    {#if found?.total}
      {const last = $derived(found.first + found.hits.length)}
      <span class="dim count" role="status">
        {dotted(
          found.total > found.hits.length
            ? t('common-n-of-all', { n: `${found.first + 1}–${last}`, all: found.total })
            : t('search-hits', { n: found.total }),
          found.exact < found.total && t('search-exact', { n: found.exact }),
        )}
      </span>
      {#if found.total > found.hits.length}
        <button class="button" disabled={!found.first} onclick={() => turnTo(wanted.page - 1)}>
          {t('common-previous')}
        </button>
        <button
          class="button"
          disabled={last >= found.total}
          onclick={() => turnTo(wanted.page + 1)}
        >
          {t('common-next')}
        </button>
      {/if}
    {/if}
  {/snippet}
</Dialog>

<style>
  .hits {
    height: 50vh;
  }
  .hit {
    align-items: stretch;
  }
  .facts {
    min-width: max-content;
  }
</style>
