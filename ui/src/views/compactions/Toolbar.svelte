<!-- The verdict, and what the user can do about it. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import type { Diff } from '../../lib/types';
  import { useSession } from '../session/view.svelte';
  import Knows from './Knows.svelte';
  import NoteDialog from './NoteDialog.svelte';
  import SummaryDialog from './SummaryDialog.svelte';

  const {
    diff,
    index,
    chosen,
    sentence,
  }: { diff: Diff; index: number; chosen: string[]; sentence: string } = $props();
  const { session } = useSession();
  let dialog = $state<'summary' | 'note'>();
  const onclose = (): undefined => (dialog = undefined);

  async function copyNote(): Promise<void> {
    const note = await ask('note', { session, compaction: index, style: 'recovery', chosen });
    app.copy(
      note.text,
      t('Copied: {size} tokens. Paste it into the session.', { size: tokens(note.tokens) }),
    );
  }
</script>

<div class="row wrap">
  <h2 class="grow verdict">{sentence}</h2>
  <Knows />
  <button
    class="button"
    disabled={diff.caveats.includes('no-summary')}
    onclick={() => (dialog = 'summary')}
  >
    {t('Read the summary')}
  </button>
  <button
    class="button app-only"
    data-tip={t('Preview the note, or write a hand-over for a fresh session')}
    onclick={() => (dialog = 'note')}
  >
    {t('Notes…')}
  </button>
  <button
    class="button primary app-only"
    disabled={!chosen.length}
    onclick={() => app.attempt(copyNote())}
  >
    {t('Copy recovery note')} · {chosen.length}
  </button>
</div>
{#if dialog === 'summary' && diff.summary !== null}
  <SummaryDialog item={diff.summary} {index} {onclose} />
{:else if dialog === 'note'}
  <NoteDialog compaction={index} {chosen} {onclose} />
{/if}

<style>
  .verdict {
    flex-basis: 170px;
    font-size: 15px;
    line-height: 1.25;
  }
</style>
