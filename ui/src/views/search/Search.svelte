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
  import { VList, type VListHandle } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { baseName, date, dotted } from '../../lib/format';
  import { live } from '../../lib/live.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { categories } from '../../lib/terms';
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
    () => live.indexing,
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

  function press(event: KeyboardEvent): void {
    const all = found?.hits ?? [];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const hit = all[wanted.at];
    if (step) wanted.at = Math.max(0, Math.min(all.length - 1, wanted.at + step));
    else if (event.key === 'Enter' && hit && !event.isComposing) open(hit);
    else if (event.key === 'Escape') onclose();
    else return;
    event.preventDefault();
  }
</script>

<Dialog title={t('Search all sessions')} width={760} {onclose}>
  <input
    type="search"
    placeholder={t('Words, or "a phrase" in quotes')}
    aria-label={t('Search all sessions')}
    bind:value={wanted.text}
    oninput={() => turnTo(0)}
    onfocus={({ currentTarget }) => currentTarget.select()}
    onkeydown={press}
  />
  <div class="row">
    <Choice
      label={t('Where')}
      options={[
        { value: 'all', name: t('All projects') },
        { value: 'project', name: t('This project'), disabled: !scope },
        { value: 'session', name: t('This session'), disabled: !session },
      ]}
      bind:value={() => wanted.where, (where) => ((wanted.where = where), turnTo(0))}
    />
    <span class="grow"></span>
    <select aria-label={t('Speaker')} bind:value={wanted.speaker} onchange={() => turnTo(0)}>
      <option value={null}>{t('Said by anyone')} ▾</option>
      <option value="user">{t('Your words')}</option>
      <option value="assistant">{t('Replies')}</option>
      <option value="summary">{t('Summaries')}</option>
      <option value="tool">{t('Paths and commands')}</option>
    </select>
  </div>
  {#if found?.warning}<p class="notice doubt" role="alert">{found.warning}</p>{/if}
  {#if live.indexing[1]}
    <p class="row small dim">
      <progress value={live.indexing[0]} max={live.indexing[1]}></progress>
      {t('Indexing: {done} of {all}. More may be found.', {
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
                  hit.category === 'command' ? t('Command') : categories()[hit.category],
                )}
              </span>
              <span class="figure inked {hit.held ? 'good' : 'doubt'}">
                {hit.held ? `✓ ${t('in context at the end')}` : `○ ${t('out of context')}`}
              </span>
            </span>
            <Excerpt parts={hit.text} />
          </button>
        {/snippet}
      </VList>{:else if wanted.text.trim() && !found?.warning}<Status
        error={hits.error}
        empty={found && !live.indexing[1] ? t('Nothing was found') : undefined}
      />{/if}
  </div>
  {#snippet actions()}
    {#if found?.total}
      {const last = $derived(found.first + found.hits.length)}
      <span class="dim count" role="status">
        {dotted(
          found.total > found.hits.length && `${found.first + 1}–${last}`,
          t('{n} {n|hit|hits}', { n: found.total }),
          found.exact < found.total && t('{n} with the exact phrase', { n: found.exact }),
        )}
      </span>
      {#if found.total > found.hits.length}
        <button class="button" disabled={!found.first} onclick={() => turnTo(wanted.page - 1)}>
          {t('Previous')}
        </button>
        <button
          class="button"
          disabled={last >= found.total}
          onclick={() => turnTo(wanted.page + 1)}
        >
          {t('Next')}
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
