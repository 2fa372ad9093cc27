<!-- What followed a compaction, up to the next one. -->
<script lang="ts">
  import { useSession } from '../../state/session.svelte';
  import { app } from '../../lib/app.svelte';
  import { clock, dotted, sum, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { keepScroll } from '../../lib/scroll';
  import type { Happening, Harm, Step } from '../../lib/types';
  import { useReading } from './words/reading.svelte';

  const view = useSession();
  const reading = useReading();
  const { afterwards, harms, consequences } = $derived(reading.words);
  const read = $derived(afterwards.filter(({ kind }) => kind === 'read-again'));
  /** One call can do several things, of which words name only one. */
  const harmAt = ({ index, text }: Step): Harm | undefined =>
    [...harms, ...consequences].find(
      ({ did, again, judge }) =>
        again?.index === index ||
        (did?.index === index && (judge === 'model' || did.text === text)),
    );
  const rows: (Step & Partial<Happening>)[] = $derived.by(() => {
    const facts = afterwards.filter(({ kind }) => kind !== 'read-again');
    const isAgain = (step: Happening): boolean =>
      facts.some(({ kind, index }) => kind === 'ran-again' && index === step.index);
    const judged = consequences.flatMap(({ did }) => did ?? []);
    return [
      ...facts.filter((step) => step.kind !== 'action' || !isAgain(step)),
      ...judged.filter((step) => !facts.some(({ index }) => index === step.index)),
    ].sort((a, b) => a.index - b.index);
  });

  function remark(
    { kind, unprompted }: Partial<Happening>,
    harm: Harm | undefined,
    index: number,
  ): string | false {
    const time = harm?.said.time ? clock(harm.said.time) : '';
    if (harm?.again?.index === index) return t('followed-repeats', { time });
    if (harm)
      return harm.kind === 'redone'
        ? t('followed-redone', { time })
        : t('followed-against', { time });
    if (kind === 'ran-again') return t('followed-ran-before');
    return kind === 'action' && !!unprompted && t('followed-unprompted');
  }
</script>

<div class="stack scroll grow followed" {@attach keepScroll(reading.bookmark.scrolled, 'followed')}>
  {#if read.length}
    <details class="dim small">
      <summary>
        {t('followed-files-again', {
          n: read.length,
          size: tokens(sum(read, (one) => one.tokens)),
        })}
      </summary>
      {#each read as one (one.index)}
        <button
          class="row file"
          disabled={!view.hasConversation}
          onclick={() => app.showMessage(one.index)}
        >
          <span class="clip grow">{one.text}</span><span class="figure">{tokens(one.tokens)}</span>
        </button>
      {/each}
    </details>
  {/if}
  {#each rows as row, at (at)}
    {const harm = $derived(row.kind === 'language' ? undefined : harmAt(row))}
    <button
      class={['sheet', harm && (harm.fate === 'kept' ? 'doubt marked' : 'bad marked')]}
      disabled={!view.hasConversation}
      onclick={() => app.showMessage(row.index)}
    >
      <span class={['small about', harm ? 'inked' : 'dim']}>
        {dotted(
          row.by === 'user' ? t('common-you') : t('common-the-agent'),
          row.time && clock(row.time),
          remark(row, harm, row.index),
          !!harm && row.kind === 'action' && row.unprompted && t('followed-unprompted'),
        )}
      </span>
      <span class="words breaks">
        {#if row.by === 'tool'}<code>{row.text}</code>{:else}{row.switch ?? row.text}{/if}
      </span>
    </button>
  {:else}
    <p class="dim">{t('followed-nothing')}</p>
  {/each}
</div>

<style>
  .followed {
    gap: 6px;
    padding-right: 7px;
  }
  details {
    border-radius: 6px;
    padding: 4px 11px;
    background: var(--panel);
  }
  .file {
    width: 100%;
    padding: 2px 0;
  }
  .file:hover {
    color: var(--text);
  }
  .sheet:hover {
    border-color: var(--accent);
  }
  .marked {
    border-color: var(--hue);
  }
  .about {
    display: block;
  }
  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
  /* In a report it leads nowhere, but must be as easy to read. */
  button:disabled {
    opacity: 1;
  }
</style>
