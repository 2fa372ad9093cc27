<!-- The three texts to give back to a model, to choose from and edit before copying. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { tokens } from '../../../lib/format';
  import { t } from '../../../lib/phrase';
  import { query } from '../../../lib/query.svelte';
  import Choice from '../../../parts/Choice.svelte';
  import Dialog from '../../../parts/Dialog.svelte';
  import Status from '../../../parts/Status.svelte';
  import { useSession } from '../../session/view.svelte';
  import Entries from './Entries.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const view = useSession();
  const { session } = view;
  const choices = view.left.note;
  const compacted = view.compactions.length > 0;
  let style = $state<'note' | 'memory_lines' | 'handover'>(compacted ? 'note' : 'handover');
  const wish = $derived({ compaction: null, unticked: choices.unticked });
  const asked = {
    note: query(
      'note',
      () => ({ session, wish }),
      () => view.revision,
    ),
    memory_lines: query('memory_lines', () =>
      style === 'memory_lines' ? { session, wish } : null,
    ),
    handover: query('handover', () => (style === 'handover' ? { session } : null)),
  };
  const { value, error } = $derived(asked[style]);
  let otherEdits = $state<Record<string, string | undefined>>({});
  const edited = $derived(style === 'note' ? choices.edited : otherEdits[style]);
  const text = $derived(edited ?? value?.text ?? '');

  function edit(text: string | undefined): void {
    if (style === 'note') choices.edited = text;
    else otherEdits[style] = text;
  }
</script>

<Dialog title={t('Notes for the model')} width={1000} {onclose}>
  <Choice
    label={t('Notes for the model')}
    options={[
      { value: 'note', name: t('Recovery note'), disabled: !compacted },
      {
        value: 'memory_lines',
        name: t('Lines for {file}', { file: view.timeline.memory_file }),
        disabled: !compacted,
      },
      { value: 'handover', name: t('Hand-over for a fresh session') },
    ]}
    bind:value={style}
  />
  <div class="row panes">
    {#if style === 'note' && value?.entries.length}
      <Entries
        entries={value.entries}
        disabled={edited !== undefined}
        bind:unticked={choices.unticked}
      />
    {/if}
    {#if value}
      <textarea
        class="well grow"
        aria-label={t('The note')}
        spellcheck="false"
        placeholder={t('Nothing to put back')}
        bind:value={() => text, edit}></textarea>
    {:else}
      <Status {error} />
    {/if}
  </div>
  {#snippet actions()}
    <button class="button primary" disabled={!text} onclick={() => (app.copy(text), onclose())}>
      {t('Copy')}
    </button>
    <button class="button" disabled={!text} onclick={() => app.save(`${style}.md`, text)}>
      {t('Save as…')}
    </button>
    {#if edited === undefined}
      <span class="dim">
        {t('{size} tokens; secrets are masked', { size: tokens(value?.tokens ?? 0) })}
      </span>
    {:else}
      <button class="button" onclick={() => edit(undefined)}>{t('Discard my edits')}</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .panes {
    align-items: stretch;
    gap: 14px;
    height: calc(86vh - 170px);
  }
  textarea {
    resize: none;
  }
</style>
