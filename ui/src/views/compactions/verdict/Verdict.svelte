<!-- Did this compaction hurt? The conclusion, the one thing to do about it, and the chain of any harm. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { t, language } from '../../../lib/words';
  import { query } from '../../../lib/query.svelte';
  import { ofConclusion } from '../../../lib/terms';
  import type { Conclusion } from '../../../lib/types';
  import AskDialog from '../../asking/AskDialog.svelte';
  import Attempt from '../../asking/Attempt.svelte';
  import { useSession } from '../../../state/session.svelte';
  import { edited } from '../../../state/edit';
  import NoteDialog from '../note/NoteDialog.svelte';
  import { useReading } from '../words/reading.svelte';
  import Chain from './Chain.svelte';

  /** `onshow` leads to the next alarm. */
  const { onshow }: { onshow: () => void } = $props();
  const view = useSession();
  const reading = useReading();
  const { verdict, harms } = $derived(reading.words);
  const { tone, symbol } = $derived(ofConclusion(verdict.conclusion));
  const topic = $derived({ review: reading.index });
  const REMEDIES: Record<Conclusion, 'note' | 'ask' | 'file' | null> = {
    hurt: 'note',
    failed: 'note',
    lost: 'note',
    unreadable: 'note',
    ignored: 'file',
    unchecked: 'ask',
    mended: null,
    clear: null,
  };
  const remedy = $derived(REMEDIES[verdict.conclusion]);
  const note = query('note', () =>
    remedy === 'note' ? { session: view.session, locale: language() } : null,
  );
  const text = $derived(note.value ? edited(note.value.text, view.saved.edits.note) : '');
  const lines = $derived(
    harms
      .filter(({ kind }) => kind === 'broken')
      .map(({ said }) => `- ${said.text}\n`)
      .join(''),
  );
  let isRunning = $state(false);
  let dialog = $state<'ask' | 'note'>();
  const onclose = (): undefined => (dialog = undefined);
</script>

<section class="verdict stack {tone}">
  <div class="row head">
    <div class="grow">
      <h2 class="inked"><span aria-hidden="true">{symbol}</span> {verdict.headline}</h2>
      <p class="dim facts">
        {verdict.detail}
        {#if verdict.alarms}<button class="link" onclick={onshow}>
            {verdict.alarms > 1 ? t('verdict-next-loss') : t('verdict-show-loss')}
          </button>{/if}
      </p>
    </div>
    <div class="stack actions app-only">
      <div class="row small links">
        {#if remedy !== 'ask'}
          <button class="link" disabled={isRunning} onclick={() => (dialog = 'ask')}>
            {verdict.reviewer ? t('verdict-review-again') : t('verdict-review')}
          </button>
        {/if}
        {#if verdict.conclusion !== 'clear' && remedy !== 'file'}
          <button class="link" onclick={() => (dialog = 'note')}>{t('verdict-read-note')}</button>
        {/if}
        {#if lines}
          <button class="link" onclick={() => app.go({ page: 'rules' })}>
            {t('verdict-make-last')}
          </button>
        {/if}
      </div>
      {#if remedy === 'ask'}
        <button
          class="button primary"
          disabled={isRunning}
          data-tip={t('verdict-review-tip')}
          onclick={() => (dialog = 'ask')}
        >
          {t('verdict-review')}
        </button>
      {:else if remedy === 'note'}
        <button
          class="button primary"
          disabled={!text}
          data-tip={note.error ?? t('verdict-note-tip')}
          onclick={() => app.copy(text, t('common-copied-paste'))}
        >
          {note.value && !text ? t('notes-nothing') : t('verdict-copy-note')}
        </button>
      {:else if remedy === 'file' && lines}
        <button class="button primary" data-tip={lines} onclick={() => app.copy(lines)}>
          {t('verdict-copy-line', { file: view.timeline.memory_file })}
        </button>
      {/if}
    </div>
  </div>
  {#if harms.length}<Chain {harms} />{/if}
</section>
<Attempt session={view.session} {topic} bind:isRunning />
{#if dialog === 'ask'}<AskDialog
    session={view.session}
    {topic}
    hasAnswer={!!verdict.reviewer}
    {onclose}
  />
{:else if dialog === 'note'}<NoteDialog {onclose} />{/if}

<style>
  .verdict {
    flex: none;
    gap: 8px;
    border: 1px solid color-mix(in srgb, var(--hue) 40%, var(--page));
    border-radius: 9px;
    padding: 9px 13px 10px;
    background: color-mix(in srgb, var(--fill) 40%, var(--page));
  }
  h2 {
    font-size: clamp(14px, 1.25vw, 18px);
    line-height: 1.3;
  }
  .head {
    gap: 24px;
  }
  .actions {
    flex: none;
    flex-direction: column-reverse;
    align-items: end;
    gap: 4px;
  }
  .links {
    gap: 14px;
  }
</style>
