<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import Compaction from './Compaction.svelte';

  const view = useSession();
  const index = $derived(view.compaction);
  const diff = query(
    'diff',
    () => (index < 0 ? null : { session: view.session, compaction: index }),
    () => app.revision,
  );
</script>

{#if index < 0}
  <Status empty={t('This session has not been compacted')}>
    {t(
      'The client will replace the conversation with a summary near {size} tokens. What that keeps and loses will show here.',
      { size: tokens(view.timeline.limits.auto_compact) },
    )}
  </Status>
{:else if diff.value && diff.value.line === view.compactions[index]?.line}
  {#key index}<Compaction diff={diff.value} {index} />{/key}
{:else}
  <Status error={diff.error} />
{/if}
