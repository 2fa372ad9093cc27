<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import type { Arguments } from '../../lib/backend';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import Compaction from './Compaction.svelte';
  import NoteDialog from './note/NoteDialog.svelte';

  const view = useSession();
  const index = $derived(view.compaction);
  const which = (): Arguments<'diff'> | null =>
    index < 0 ? null : { session: view.session, compaction: index };
  const diff = query('diff', which);
  const words = query('words', which);
  const line = $derived(view.compactions[index]?.line);
  // A compaction that arrives must not take the place of the one being read.
  $effect(() => {
    if (index >= 0 && app.place.compaction === null)
      untrack(() => app.adjust({ compaction: index }));
  });
  let handingOver = $state(false);
</script>

{#if index < 0}
  <Status empty={view.timeline.without_compaction}>
    {view.timeline.limits.auto_compact_source === 'unknown'
      ? ''
      : t('compaction-to-come', { size: tokens(view.timeline.limits.auto_compact) })}
    <button class="button app-only" onclick={() => (handingOver = true)}>
      {t('notes-handover')}
    </button>
  </Status>
  {#if handingOver}<NoteDialog onclose={() => (handingOver = false)} />{/if}
{:else if diff.value && words.value && diff.value.line === line && words.value.line === line}
  {#key `${index} ${words.value.verdict.reviewer?.time}`}<Compaction
      diff={diff.value}
      words={words.value}
      {index}
    />{/key}
{:else}
  <Status error={diff.error ?? words.error} />
{/if}
