<!-- The three texts to give back to a model, to choose from and edit before copying. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../../lib/app.svelte';
  import { tokenCount } from '../../../lib/format';
  import { t, language } from '../../../lib/words';
  import { query, type Query } from '../../../lib/query.svelte';
  import type { Note } from '../../../lib/types';
  import Choice from '../../../parts/Choice.svelte';
  import Dialog from '../../../parts/Dialog.svelte';
  import Status from '../../../parts/Status.svelte';
  import Brief from '../../asking/Brief.svelte';
  import { useSession } from '../../../state/session.svelte';
  import { edited, type NoteStyle } from '../../../state/edit';
  import Entries from './Entries.svelte';
  import Marks from './Marks.svelte';

  const { first, onclose }: { first?: NoteStyle; onclose: () => void } = $props();
  const view = useSession();
  const { session } = view;
  const { edits } = view.saved;
  const compacted = view.compactions.length > 0;
  let shown = $state<NoteStyle | 'marks' | 'brief'>(
    untrack(() => first) ?? (compacted ? 'note' : 'handover'),
  );
  const style = $derived(shown === 'marks' || shown === 'brief' ? 'note' : shown);
  const asking = (request: NoteStyle): Query<Note> =>
    query(request, () => (shown === request ? { session, locale: language() } : null));
  const asked = {
    note: asking('note'),
    memory_lines: asking('memory_lines'),
    handover: asking('handover'),
  };
  const { value, error } = $derived(asked[style]);
  const text = $derived(value ? edited(value.text, edits[style]) : '');

  function edit(text: string): void {
    edits[style] = { base: value?.text ?? '', text };
  }
</script>

<Dialog title={t('notes-title')} width={1000} {onclose}>
  <Choice
    label={t('notes-title')}
    options={[
      { value: 'note', name: t('notes-note'), disabled: !compacted },
      {
        value: 'memory_lines',
        name: t('notes-lines', { file: view.timeline.memory_file }),
        disabled: !compacted,
      },
      { value: 'handover', name: t('notes-handover') },
      ...(first
        ? []
        : [{ value: 'brief' as const, name: t('notes-brief', { n: view.compaction + 1 }) }]),
      { value: 'marks', name: t('notes-marks') },
    ]}
    bind:value={shown}
  />
  <div class="row panes">
    {#if style === 'note' && value?.entries.length}
      <Entries entries={value.entries} />
    {/if}
    {#if shown === 'marks'}
      <Marks />
    {:else if shown === 'brief'}
      <div class="stack scroll grow"><Brief before={view.compaction} /></div>
    {:else if value}
      <textarea
        class="well grow"
        aria-label={t('notes-text')}
        spellcheck="false"
        placeholder={t('notes-nothing')}
        bind:value={() => text, edit}></textarea>
    {:else}
      <Status {error} />
    {/if}
  </div>
  {#snippet actions()}
    {#if shown === style}
      <button class="button primary" disabled={!text} onclick={() => (app.copy(text), onclose())}>
        {t('common-copy')}
      </button>
      <button class="button" disabled={!text} onclick={() => app.save(`${style}.md`, text)}>
        {t('common-save-as')}
      </button>
      {#if !edits[style]}
        <span class="dim">
          {t('notes-size', { size: tokenCount(value?.tokens ?? 0) })}
        </span>
      {:else}
        <button class="button" onclick={() => (edits[style] = undefined)}>
          {t('notes-discard')}
        </button>
      {/if}
    {/if}
  {/snippet}
</Dialog>

<style>
  div.panes {
    flex-shrink: 1;
    min-height: 160px;
    align-items: stretch;
    gap: 14px;
    height: calc(86vh - 170px);
  }
  textarea {
    resize: none;
  }
</style>
