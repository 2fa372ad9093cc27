<!-- Finds words in this session, tool output included, and steps from one message to the next. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { useSession } from '../../state/session.svelte';

  /** The messages that are listed, if not all. */
  const { among }: { among: number[] | undefined } = $props();
  const view = useSession();
  const { talk } = view.saved;
  let input = $state<HTMLInputElement>();
  const text = $derived(talk.find.trim());
  const asked = query('find', () => (text ? { session: view.session, text } : null));
  const listed = $derived(among && new Set(among));
  const hits = $derived(asked.value?.filter((index) => listed?.has(index) ?? true));
  const unlisted = $derived((asked.value?.length ?? 0) - (hits?.length ?? 0));
  const at = $derived(hits?.indexOf(app.place.message ?? -1) ?? -1);

  function step(by: 1 | 0 | -1): void {
    const from = at < 0 ? (talk.top?.row ?? 0) : (app.place.message ?? 0) + by;
    const message =
      by < 0
        ? (hits?.findLast((index) => index <= from) ?? hits?.at(-1))
        : (hits?.find((index) => index >= from) ?? hits?.[0]);
    if (message !== undefined) app.adjust({ message, words: text });
  }

  // Only typing moves the list; an answer that a live append brought does not.
  let typed = false;
  $effect(() => {
    if (!hits || asked.loading || !typed) return;
    typed = false;
    untrack(() => step(0));
  });

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.isComposing) step(event.shiftKey ? -1 : 1);
    if (event.key === 'Escape') input?.blur();
  }
  shortcuts({ '/': () => input?.select(), 'Mod+f': () => input?.select() });
</script>

<input
  type="search"
  placeholder={t('conversation-find')}
  aria-label={t('conversation-find-label')}
  bind:value={talk.find}
  bind:this={input}
  oninput={({ currentTarget }) => {
    typed = true;
    if (!currentTarget.value.trim()) app.adjust({ message: null, words: null });
  }}
  onkeydown={press}
/>
{#if hits}
  <span class="dim small figure count" role="status">
    {at < 0
      ? t('common-messages', { n: hits.length })
      : t('common-n-of-all', { n: at + 1, all: hits.length })}
  </span>
  <button
    class="button"
    aria-label={t('common-previous')}
    disabled={!hits.length}
    onclick={() => step(-1)}
  >
    ↑
  </button>
  <button
    class="button"
    aria-label={t('common-next')}
    disabled={!hits.length}
    onclick={() => step(1)}
  >
    ↓
  </button>
  {#if unlisted}<button class="link small figure" onclick={() => (talk.show = 'all')}>
      {t('conversation-unlisted', { n: unlisted })}
    </button>{/if}
{/if}

<style>
  input {
    flex: none;
    width: clamp(110px, 13vw, 200px);
  }
</style>
