<!-- The three texts to give back to a model, with what each costs. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { NoteStyle } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';

  interface Props {
    /** -1 in a session that has none; it can still be handed over. */
    compaction: number;
    chosen: string[];
    onclose: () => void;
  }
  const { compaction, chosen, onclose }: Props = $props();
  const { session, timeline } = useSession();
  let style: NoteStyle | 'handover' = $derived(chosen.length ? 'recovery' : 'handover');
  const short = query('note', () =>
    style === 'handover' ? null : { session, compaction, style, chosen },
  );
  const long = query('handover', () => (style === 'handover' ? { session } : null));
  const note = $derived(style === 'handover' ? long : short);
  const text = $derived(note.value?.text ?? '');
</script>

<Dialog title={t('Notes for the model')} width={760} {onclose}>
  <Choice
    label={t('Notes for the model')}
    options={[
      { value: 'recovery', name: t('Recovery note'), disabled: !chosen.length },
      {
        value: 'memory-lines',
        name: t('Lines for {file}', { file: timeline.memory_file }),
        disabled: !chosen.length,
      },
      { value: 'handover', name: t('Hand-over for a fresh session') },
    ]}
    bind:value={style}
  />
  {#if note.value}<pre class="well">{text}</pre>{:else}<Status error={note.error} />{/if}
  {#snippet actions()}
    <button class="button primary" disabled={!text} onclick={() => (app.copy(text), onclose())}>
      {t('Copy')}
    </button>
    <button
      class="button"
      disabled={!text}
      onclick={() => app.save(ask('save_text', { name: `${style}.md`, text }))}
    >
      {t('Save as…')}
    </button>
    <span class="dim">
      {t('{size} tokens; secrets are masked', { size: tokens(note.value?.tokens ?? 0) })}
    </span>
  {/snippet}
</Dialog>
