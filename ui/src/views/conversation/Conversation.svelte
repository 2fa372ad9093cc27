<!-- The whole history. What the chosen request no longer holds is dimmed. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Choice from '../../parts/Choice.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import MessageRow from './MessageRow.svelte';
  import { Messages } from './messages.svelte';

  const view = useSession();
  const { session } = view;
  const messages = new Messages(session);
  const outline = query(
    'outline',
    () => ({ session }),
    () => view.revision,
  );
  const context = query(
    'window',
    () => ({ session, moment: view.moment }),
    () => view.revision,
  );
  const held = $derived(
    context.value && new Map(context.value.tiles.map((tile) => [tile.index, tile.tokens])),
  );
  let show = $state<'all' | 'spoken'>('all');
  let list = $state<VListHandle>();
  const rows = $derived(
    show === 'spoken'
      ? (outline.value?.spoken ?? [])
      : Array.from({ length: outline.value?.items ?? 0 }, (_, at) => at),
  );

  /** A linked message, or else the newest one that the chosen request holds. */
  const linked = $derived(app.place.message);
  const newestHeld = (): number =>
    Math.max(0, ...(context.value?.tiles.map(({ index }) => index ?? 0) ?? []));
  function jump(message: number | null): void {
    const at = rows.findLastIndex((index) => index <= (message ?? newestHeld()));
    list?.scrollToIndex(Math.max(0, at), {
      align: message === null ? 'end' : 'start',
      offset: message === null ? 0 : -40,
    });
  }
  const loaded = $derived(!!held);
  $effect(() => {
    void show;
    const message = linked;
    if (list && (loaded || message !== null)) untrack(() => jump(message));
  });

  // The list keeps to its end, as rows arrive and grow, until the reader moves it away.
  let [touched, atEnd] = [false, true];
  const touch = (): boolean => (touched = true);
  function noteScroll(offset: number): void {
    if (!list || !touched) return;
    atEnd = offset + list.getViewportSize() >= list.getScrollSize() - 20;
  }
  $effect(() => {
    const last = rows.length - 1;
    void [messages.loaded, list];
    untrack(() => {
      if (!atEnd || linked !== null || app.place.request !== null) return;
      list?.scrollToIndex(last, { align: 'end' });
    });
  });
</script>

<div class="row">
  <span class="dim grow clip">
    {t('Dimmed messages are not in the window of request {n}.', { n: view.request + 1 })}
  </span>
  <button class="button" onclick={() => jump(null)}>
    {t('Go to request {n}', { n: view.request + 1 })}
  </button>
  <Choice
    label={t('Show')}
    options={[
      { value: 'all', name: t('Everything') },
      { value: 'spoken', name: t('Messages only') },
    ]}
    bind:value={show}
  />
</div>
{#if rows.length}
  <div class="grow">
    <VList
      class="scroll"
      data={rows}
      getKey={(index) => index}
      itemSize={90}
      onscroll={noteScroll}
      onwheel={touch}
      onpointerdown={touch}
      onkeydown={touch}
      bind:this={list}
    >
      {#snippet children(index)}
        <MessageRow
          message={messages.get(index, view.revision)}
          linked={index === linked}
          tokens={held?.get(index)}
          out={!!held && !held.has(index)}
        />
      {/snippet}
    </VList>
  </div>
{:else}
  <Status error={outline.error} empty={outline.value && t('There are no messages')} />
{/if}
