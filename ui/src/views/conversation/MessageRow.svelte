<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { tokenCount } from '../../lib/format';
  import { t } from '../../lib/words';
  import { hue, isPlan } from '../../lib/terms';
  import type { Message } from '../../lib/types';
  import Label from '../../parts/Label.svelte';
  import PagedText from '../../parts/PagedText.svelte';
  import TurnOutcome from '../../parts/TurnOutcome.svelte';
  import { useSession } from '../../state/session.svelte';

  interface Props {
    message: Message | undefined;
    linked: boolean;
    /** Its size in the chosen request. */
    tokens: number | undefined;
    out: boolean;
  }
  const { message, linked, tokens, out }: Props = $props();
  const view = useSession();
  const { opened } = view.saved.talk.messages;
  const prose = $derived(message?.origin === 'reply' || message?.category === 'summary');

  function speaker({ category, origin, tool }: Message): string {
    if (category === 'user') return origin === 'briefing' ? t('subagents-task') : t('common-you');
    if (category === 'reply') return t('common-agent');
    if (origin === 'call') return tool ?? t(`category-${category}`);
    return origin === 'result' ? t('conversation-result') : t(`category-${category}`);
  }

  function about({ category, text, label }: Message): string {
    if (category === 'thinking' && !text.total_bytes) return t('conversation-no-thoughts');
    return prose || category === 'user' ? '' : label;
  }
</script>

{#if message}
  {const { index, compaction } = $derived(message)}
  {#if compaction !== null}
    <button class="boundary row small" onclick={() => view.showCompaction(compaction)}>
      {t('common-compaction', { n: compaction + 1 })}
    </button>
  {/if}
  <article
    class={{ out, linked, own: message.category === 'user' }}
    style:--hue={hue(message.family)}
    data-index={index}
  >
    <p class="row small head">
      <b class="figure">{speaker(message)}</b>
      {#if message.failed}<span class="bad inked figure">✕ {t('conversation-failed')}</span>{/if}
      <span class="row dim grow">
        <Label text={about(message)} />
      </span>
      {#if out}<span class="dim figure">
          {message.since > view.request
            ? t('conversation-later', { n: view.request + 1 })
            : t('conversation-left')}
        </span>{/if}
      {#if message.text.total_bytes}
        <button
          class="link figure"
          onclick={() => app.copy(ask('whole_message', { session: view.session, index }))}
        >
          {t('common-copy')}
        </button>
      {/if}
      <span class="figure">
        {tokens === undefined ? `≈${tokenCount(message.tokens)}` : tokenCount(tokens)}
      </span>
      {#if message.time}<span class="dim figure">{view.when(message.time)}</span>{/if}
    </p>
    <div class="text">
      <PagedText
        first={message.text}
        markdown={prose || isPlan(message)}
        marked={linked ? app.place.words : null}
        bind:opened={() => opened.get(index), (page) => opened.set(index, page)}
        more={(from) => ask('message_text', { session: view.session, index, from })}
      />
    </div>
    {#if message.turn}
      <TurnOutcome turn={message.turn} onshow={(index) => app.showMessage(index)} />
    {/if}
  </article>
{:else}
  <div class="waiting"></div>
{/if}

<style>
  article {
    --fill: var(--page);
    background: var(--fill);
    max-width: 1000px;
    margin: 0 10px 8px 0;
    border-left: 3px solid var(--hue);
    border-radius: 0 7px 7px 0;
    padding: 5px 12px 6px;
  }
  /* Copy stays in reach in a long message. */
  .head {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--fill);
  }
  .own {
    --fill: color-mix(in srgb, var(--hue) 11%, var(--page));
  }
  .own :global(pre) {
    font: inherit;
  }
  .out {
    border-color: var(--line);
    --fill: var(--page);
    color: var(--dim);
  }
  .linked {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .waiting {
    height: 90px;
  }
  .boundary {
    width: 100%;
    max-width: 1000px;
    padding: 8px 0 14px;
    color: var(--accent);
    font-weight: 600;
  }
  .boundary::before,
  .boundary::after {
    content: '';
    flex: 1;
    border-top: 1px solid;
  }
</style>
