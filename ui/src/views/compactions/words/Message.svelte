<!-- One message of the user's, whole, with each sentence marked by its fate. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { clock, dotted } from '../../../lib/format';
  import { t } from '../../../lib/words';
  import { ofFate } from '../../../lib/terms';
  import type { MessageDiff } from '../../../lib/types';
  import FateLabel from '../../../parts/FateLabel.svelte';
  import TurnOutcome from '../../../parts/TurnOutcome.svelte';
  import { useSession } from '../../../state/session.svelte';
  import Inline from './Inline.svelte';
  import Mark from './Mark.svelte';
  import Remark from './Remark.svelte';
  import { useReading } from './reading.svelte';
  import { manner, wordRoute } from './terms';

  const { message }: { message: MessageDiff } = $props();
  const { session, hasConversation } = useSession();
  const reading = useReading();
  const { index, pieces } = $derived(message);
  const current = $derived(reading.finding?.index === index);
  const FOLDED_FROM = 240;
  const isFolded = (text: string): boolean =>
    text.length > FOLDED_FROM || text.split('\n').length > 3;

  /** The message in stretches. A remark stands at the end of the line that it is about. */
  const stretches = $derived.by(() => {
    const all: { pieces: MessageDiff['pieces']; remarks: number[] }[] = [];
    let stretch: (typeof all)[number] = { pieces: [], remarks: [] };
    for (const [piece, text, at] of pieces) {
      const end = stretch.remarks.length && at === null ? text.indexOf('\n') : -1;
      if (end >= 0) {
        stretch.pieces.push([piece, text.slice(0, end), null]);
        all.push(stretch);
        stretch = { pieces: [], remarks: [] };
      }
      stretch.pieces.push([piece, text.slice(end + 1), at]);
      const finding = reading.words.findings[at ?? -1];
      if (at !== null && (at === reading.at || finding?.alarm || finding?.lack === 'same-number'))
        stretch.remarks.push(at);
    }
    return [...all, stretch];
  });

  function chooseFirst(): void {
    const own = pieces.flatMap(([, , at]) => at ?? []);
    const at = own.find((at) => reading.words.findings[at]?.evidence) ?? own[0];
    if (at !== undefined) reading.choice = { list: 'findings', at, from: 'before' };
  }
</script>

<article class={['sheet message', { current }]}>
  <header class="row small">
    <button class="dim grow clip" onclick={chooseFirst}>
      {dotted(
        message.origin === 'briefing' ? t('subagents-task') : t('common-you'),
        message.time && clock(message.time),
        manner(message.origin),
      )}
    </button>
    <button
      class="link figure copy app-only"
      onclick={() => app.copy(ask('whole_message', { session, index }))}
    >
      {t('common-copy')}
    </button>
    <FateLabel
      tone={reading.toneOf(message)}
      fate={message.fate}
      route={wordRoute(message.route)}
    />
  </header>
  {#if message.earlier}<p class="dim small">{t('compaction-from-earlier')}</p>{/if}
  {#each stretches as { pieces, remarks }, n (n)}
    <!-- prettier-ignore -->
    <p class="breaks">{#each pieces as [piece, text, at], n (n)}{#if piece === 'paste' && at !== null && isFolded(text)}{@render paste(text, at)}{:else if at !== null}<Mark {at} {text} code={piece === 'paste'} reachable={current} />{:else}<span class={piece}><Inline {text} /></span>{/if}{/each}</p>
    {#each remarks as at (at)}<Remark {at} />{/each}
  {/each}
  <TurnOutcome
    turn={message.turn}
    onshow={hasConversation ? (index) => app.showMessage(index) : undefined}
  />
</article>

{#snippet paste(text: string, at: number)}
  {const key = $derived(`paste-${at}`)}
  {const tone = $derived(reading.toneOf(reading.words.findings[at]))}
  {const { name } = $derived(ofFate(reading.words.findings[at]?.fate ?? 'unknown'))}
  <!-- prettier-ignore -->
  <button class="dim" data-spot="findings-{at}" aria-expanded={reading.unfolded.has(key)} onclick={() => reading.toggle(key)}>{reading.unfolded.has(key) ? '▾' : '▸'} {t('compaction-paste', { n: text.split('\n').length })} · <span class="inked {tone}">{name}</span></button>{#if reading.unfolded.has(key)}<code
      class="pasted"
    >
      {text}
    </code>{/if}
{/snippet}

<style>
  .current {
    border-color: var(--accent);
  }
  article:not(:hover, :focus-within) .copy {
    opacity: 0;
  }
  p {
    line-height: 1.55;
    white-space: pre-wrap;
  }
  .heading {
    font-weight: 650;
  }
  .question {
    color: var(--dim);
  }
  .pasted {
    display: block;
    border-radius: 6px;
    padding: 6px 8px;
    background: var(--panel);
  }
</style>
