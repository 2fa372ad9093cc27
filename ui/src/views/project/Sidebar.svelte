<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { baseName, homePath, sum, tokens } from '../../lib/format';
  import { arrowKeys, MOD } from '../../lib/keys.svelte';
  import { live } from '../../lib/live.svelte';
  import { t } from '../../lib/words';
  import { frame } from '../../lib/scroll';
  import type { Memory, SessionList } from '../../lib/types';
  import Dialog from '../../parts/Dialog.svelte';
  import SessionRow from './SessionRow.svelte';
  import { arrange, type Entry, type Order } from './order';

  interface Props {
    folder: string;
    listing: SessionList | undefined;
    /** Asks for a further page of sessions, or for all. */
    onmore: (all: boolean) => void;
    memory: Memory | undefined;
    /** Given where the folder is missing. */
    onlocate: (() => void) | undefined;
  }
  const { folder, listing, memory, onmore, onlocate }: Props = $props();
  let showsUnreadable = $state(false);
  let filter = $state('');
  let order = $state<Order>('recent');
  const atStart = $derived(
    sum(memory?.files ?? [], (file) => (file.loads === 'start' ? file.tokens : 0)),
  );
  const expiring = $derived(listing?.expiring);
  let list = $state<VListHandle>();
  $effect(() => void ((filter || order !== 'recent') && onmore(true)));

  // For the benchmark: the frame after the first rows.
  $effect(
    () =>
      void (
        list &&
        frame()
          .then(() => frame())
          .then(() => performance.mark('sessions'))
      ),
  );

  function noteScroll(offset: number): void {
    const isNearEnd = !!list && offset + list.getViewportSize() * 3 > list.getScrollSize();
    if (isNearEnd && listing && listing.sessions.length < listing.total) onmore(false);
  }
  const entries = $derived(arrange(listing?.sessions ?? [], filter, order, app.agents));
  const openKey = $derived(app.place.parents[0]?.session ?? app.place.session);
  const isOpen = (entry: Entry): boolean => 'session' in entry && entry.session.key === openKey;
  const isListed = $derived(entries.some(isOpen));
  // Only another session moves the list, and not a change of the order.
  $effect(() => {
    if (openKey && isListed)
      list?.scrollToIndex(
        untrack(() => entries.findIndex(isOpen)),
        { align: 'nearest' },
      );
  });
</script>

<nav class="stack" aria-label={t('project-sessions')}>
  <button
    class="choice row"
    data-tip={`${folder}\n${t('project-switch')}`}
    onclick={() => app.openScope(null)}
  >
    <b class="name clip">{baseName(folder)}</b>
    <span class="dim small clip grow">{homePath(folder)}</span>
    <span aria-hidden="true">▾</span>
  </button>
  <button class="button row dim search" onclick={() => (app.dialog = 'search')}>
    <span class="grow clip">{t('search-title')}</span><span class="small figure">
      {MOD} K
    </span>
  </button>
  <div class="row tools">
    <input
      class="grow"
      type="search"
      placeholder={t('common-filter')}
      aria-label={t('project-filter')}
      bind:value={filter}
    />
    <select
      class="dim"
      aria-label={t('project-sort')}
      data-tip={t('project-sort')}
      bind:value={order}
    >
      <option value="recent">{t('project-sort-newest')}</option>
      <option value="peak">{t('project-sort-largest')}</option>
      <option value="compactions">{t('project-sort-compacted')}</option>
      <option value="title">{t('project-sort-title')}</option>
    </select>
  </div>
  <div class="grow" {@attach arrowKeys}>
    {#if entries.length}
      <VList
        class="scroll"
        data={entries}
        itemSize={66}
        onscroll={noteScroll}
        bind:this={list}
        getKey={(entry) => ('heading' in entry ? entry.heading : entry.session.key)}
      >
        {#snippet children(entry)}
          {#if 'heading' in entry}<h3>{entry.heading}</h3>{:else}<SessionRow
              session={entry.session}
            />{/if}
        {/snippet}
      </VList>
    {:else if filter}
      <h3>{t('common-no-match')}</h3>
    {/if}
  </div>

  <footer>
    {#if onlocate}
      <button class="choice small" onclick={onlocate}>
        <span class="dim">{t('project-folder-missing')}</span>
        <span class="link">{t('project-locate')}</span>
      </button>
    {/if}
    {#if live.polling}
      <p class="choice dim small" data-tip={t('project-polling-tip')}>
        {t('project-polling')}
      </p>
    {/if}
    {#if listing?.unreadable.length}
      <button class="choice doubt inked small" onclick={() => (showsUnreadable = true)}>
        {t('project-unreadable', { n: listing.unreadable.length })}
      </button>
    {/if}
    <button
      class="choice clip"
      aria-current={app.place.page === 'rules'}
      onclick={() => app.go({ page: 'rules' })}
    >
      {t('rules-nav')}
    </button>
    <button
      class="choice clip"
      aria-current={app.place.page === 'memory'}
      onclick={() => app.go({ page: 'memory' })}
    >
      {t('memory-title')}
      {#if atStart}<span class="dim small">
          {t('project-at-start', { size: tokens(atStart) })}
        </span>{/if}
    </button>
    <button
      class="choice clip"
      aria-current={app.place.page === 'overview'}
      onclick={() => app.go({ page: 'overview' })}
    >
      {t('overview-title')}
      {#if expiring}<span class="doubt inked small">
          {t('project-expiring', { n: expiring })}
        </span>{/if}
    </button>
    <div class="row">
      <button class="choice" onclick={() => (app.dialog = 'settings')}>
        {t('common-settings')}
      </button>
      <button
        class="button"
        aria-label={t('common-help')}
        data-tip={t('common-help')}
        onclick={() => (app.dialog = 'keys')}
      >
        ?
      </button>
    </div>
  </footer>
</nav>
{#if showsUnreadable && listing?.unreadable.length}
  <Dialog
    title={t('project-unreadable', { n: listing.unreadable.length })}
    width={700}
    onclose={() => (showsUnreadable = false)}
  >
    {#each listing.unreadable as message (message)}<p class="breaks">{message}</p>{/each}
  </Dialog>
{/if}

<style>
  nav {
    gap: 6px;
    border-right: 1px solid var(--line);
    padding: 7px 10px 10px;
    background: var(--panel);
  }
  .name {
    max-width: 85%;
    font-size: 15px;
  }
  .search {
    margin-inline: 4px;
  }
  .tools {
    gap: 6px;
    padding: 0 4px;
  }
  select {
    flex: none;
    max-width: 54%;
    text-overflow: ellipsis;
  }
  h3 {
    padding: 12px 10px 4px;
  }
  footer .choice {
    padding-block: 4px;
  }
</style>
