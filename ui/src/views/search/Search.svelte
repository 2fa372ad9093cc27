<!-- Search in all sessions. -->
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
  import Dialog from '../../parts/Dialog.svelte';
  import Excerpt from '../../parts/Excerpt.svelte';
  import Status from '../../parts/Status.svelte';

  const { onclose }: { onclose: () => void } = $props();
  let words = $state('');
  let at = $state(0);
  let list = $state<VListHandle>();
  $effect(() => list?.scrollToIndex(at, { align: 'nearest' }));
  void ask('index', {});
  const hits = query(
    'search',
    () => (words.trim() ? { query: words } : null),
    () => live.indexing,
  );

  function open({ key, project, index }: Hit): void {
    const scope = project
      ? { kind: 'folder' as const, path: project }
      : { kind: 'transcript' as const, path: key };
    app.openSession(key, { scope, isSample: false, tab: 'conversation', message: index });
    onclose();
  }

  function press(event: KeyboardEvent): void {
    const all = hits.value ?? [];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const hit = all[at];
    if (step) at = Math.max(0, Math.min(all.length - 1, at + step));
    else if (event.key === 'Enter' && hit && !event.isComposing) open(hit);
    else if (event.key === 'Escape') onclose();
    else return;
    event.preventDefault();
  }
</script>

<Dialog title={t('Search all sessions')} width={760} {onclose}>
  <input
    type="search"
    placeholder={t('Prompts, replies, summaries, paths and commands')}
    aria-label={t('Search all sessions')}
    bind:value={words}
    oninput={() => (at = 0)}
    onkeydown={press}
  />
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
    {#if hits.value?.length}<VList class="scroll" data={hits.value} itemSize={80} bind:this={list}>
        {#snippet children(hit, place)}
          <button
            class="choice stack tight hit"
            aria-current={place === at}
            onclick={() => open(hit)}
          >
            <span class="row small">
              <b class="clip">{hit.title}</b>
              <span class="dim grow figure facts">
                {dotted(
                  baseName(hit.project),
                  hit.time && date(hit.time),
                  categories()[hit.category],
                )}
              </span>
              <span class="figure inked {hit.held ? 'good' : 'doubt'}">
                {hit.held ? `✓ ${t('in context at the end')}` : `○ ${t('out of context')}`}
              </span>
            </span>
            <Excerpt parts={hit.text} />
          </button>
        {/snippet}
      </VList>{:else if words.trim()}<Status
        error={hits.error}
        empty={hits.value && t('Nothing was found')}
      />{/if}
  </div>
</Dialog>

<style>
  .hits {
    height: 56vh;
  }
  .hit {
    align-items: stretch;
  }
  .facts {
    min-width: max-content;
  }
</style>
