<!-- The main button: it copies all that is missing now, as the user has chosen it. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { dotted, tokens } from '../../../lib/format';
  import { t } from '../../../lib/phrase';
  import { query } from '../../../lib/query.svelte';
  import { useSession } from '../../session/view.svelte';
  import { edited } from './edit';
  import NoteDialog from './NoteDialog.svelte';

  const view = useSession();
  const note = query(
    'note',
    () => ({ session: view.session }),
    () => view.revision,
  );
  const text = $derived(note.value ? edited(note.value.text, view.saved.edits.note) : '');
  const name = $derived.by(() => {
    if (view.saved.edits.note) return t('Copy your edited note');
    if (note.value?.entries.length === 0) return t('Nothing to put back');
    return dotted(
      t('Copy what is missing'),
      text && t('{size} tokens', { size: tokens(note.value?.tokens ?? 0) }),
    );
  });
  let open = $state(false);
</script>

<button
  class="button app-only"
  data-tip={t('Read the note, untick or edit it, or write a hand-over for a fresh session')}
  onclick={() => (open = true)}
>
  {t('Edit the note…')}
</button>
<button
  class="button primary app-only"
  disabled={!text || (note.loading && !note.value)}
  data-tip={note.error ??
    t('Your own words that the model no longer has, whichever compaction took them.')}
  onclick={() => app.copy(text, t('Copied. Paste it into the session.'))}
>
  {name}
</button>
{#if open}<NoteDialog onclose={() => (open = false)} />{/if}
