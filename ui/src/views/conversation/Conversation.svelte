<!-- The whole history. What the chosen request no longer holds is dimmed. -->
<script lang="ts">
  import { changes } from '../../lib/changes.svelte';
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { frame, returnTo, topOf } from '../../lib/scroll';
  import Choice from '../../parts/Choice.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import Find from './Find.svelte';
  import MessageRow from './MessageRow.svelte';

  /** The words of a link are kept in view for this many frames, while their text arrives. */
  const SETTLING_FRAMES = 90;
  const view = useSession();
  const { session } = view;
  const { talk } = view.saved;
  const outline = query('outline', () => ({ session }));
  const context = query('window', () => ({ session, moment: view.moment }));
  const held = $derived(
    context.value && new Map(context.value.tiles.map((tile) => [tile.index, tile.tokens])),
  );
  let list = $state<VListHandle>();
  let frameOfList = $state<HTMLElement>();
  const spoken = $derived(talk.show === 'spoken' ? outline.value?.spoken : undefined);
  const rows = $derived(spoken ?? Array.from({ length: outline.value?.items ?? 0 }, (_, at) => at));
  const rowOf = (message: number): number =>
    Math.max(
      0,
      rows.findLastIndex((index) => index <= message),
    );

  /** Whether the reader has moved the list since the app last did. */
  let touched = false;
  const touch = (): boolean => (touched = true);
  /** The rows that the list was last placed among. */
  let placed: typeof talk.show | undefined;

  function showRequest(): void {
    const newest = context.value?.tiles.reduce((most, { index }) => Math.max(most, index ?? 0), 0);
    [touched, talk.following] = [false, view.request === view.count - 1];
    list?.scrollToIndex(rowOf(talk.following ? Infinity : (newest ?? 0)), { align: 'end' });
  }

  async function showLinked(message: number, link: string): Promise<void> {
    [touched, talk.following, talk.link] = [false, false, link];
    if (spoken?.includes(message) === false) talk.show = 'all';
    await frame();
    list?.scrollToIndex(rowOf(message), { offset: -40 });
    for (let n = 0; n < SETTLING_FRAMES && !touched && talk.link === link; n++) {
      await frame();
      const mark = frameOfList?.querySelector('.linked mark')?.getBoundingClientRect();
      const box = frameOfList?.getBoundingClientRect();
      if (mark && box && (mark.top < box.top || mark.top > box.bottom - 40))
        list?.scrollBy(mark.top - box.top - box.height / 3);
    }
  }

  const link = $derived(
    app.place.message === null ? null : `${app.place.message} ${app.links[session]}`,
  );
  const isLoaded = $derived(!!held);
  $effect(() => {
    const [show, wanted] = [talk.show, link];
    if (!list || (!isLoaded && wanted === null && !talk.top)) return;
    untrack(() => {
      if (wanted !== null && wanted !== talk.link) void showLinked(app.place.message ?? 0, wanted);
      else if (placed === show) return;
      else if (!talk.top) showRequest();
      else if (!talk.following) {
        const row = rowOf(talk.top.row);
        returnTo(list, { row, offset: rows[row] === talk.top.row ? talk.top.offset : 0 });
      }
      [placed, touched] = [show, false];
    });
  });
  $effect(() => {
    void [talk.messages.loaded, rows.length];
    if (list && talk.following)
      untrack(() => list?.scrollToIndex(rows.length - 1, { align: 'end' }));
  });

  /** Whoever opens a message means to read it. */
  function stay({ target }: Event): void {
    if (target instanceof Element && target.closest('button'))
      [touched, talk.following] = [false, false];
  }

  function noteScroll(offset: number): void {
    if (!list || placed !== talk.show) return;
    const top = topOf(list);
    talk.top = { ...top, row: rows[top.row] ?? 0 };
    if (touched) talk.following = offset + list.getViewportSize() >= list.getScrollSize() - 20;
  }
</script>

<div class="row">
  <Find among={spoken} />
  <span class="dim grow clip">
    {#if view.count}{t('conversation-dimmed', { n: view.request + 1 })}{/if}
  </span>
  {#if view.count}<button class="button" onclick={showRequest}>
      {t('conversation-go-to-request', { n: view.request + 1 })}
    </button>{/if}
  <Choice
    label={t('common-show')}
    options={[
      { value: 'all', name: t('conversation-everything') },
      { value: 'spoken', name: t('conversation-messages-only') },
    ]}
    bind:value={talk.show}
  />
</div>
{#if rows.length}
  <div class="grow conversation" bind:this={frameOfList}>
    <VList
      class="scroll"
      data={rows}
      getKey={(index) => index}
      itemSize={90}
      onscroll={noteScroll}
      onwheel={touch}
      onpointerdown={touch}
      onkeydown={touch}
      onclick={stay}
      bind:this={list}
    >
      {#snippet children(index)}
        <MessageRow
          message={talk.messages.get(index, changes.of(session))}
          linked={index === app.place.message}
          tokens={held?.get(index)}
          out={!!held && !held.has(index)}
        />
      {/snippet}
    </VList>
  </div>
{:else}
  <Status error={outline.error} empty={outline.value && t('conversation-empty')} />
{/if}

<style>
  .row > :global([role='group']) {
    flex: none;
  }
</style>
