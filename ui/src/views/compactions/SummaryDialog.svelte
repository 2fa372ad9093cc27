<script lang="ts">
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import PagedText from '../../parts/PagedText.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';

  const { item, index, onclose }: { item: number; index: number; onclose: () => void } = $props();
  const view = useSession();
  const which = $derived({ session: view.session, index: item });
  const page = query('message_text', () => ({ ...which, from: 0 }));
  const focus = $derived(view.compactions[index]?.detail);
</script>

<Dialog title={t('The summary of compaction #{n}', { n: index + 1 })} width={820} {onclose}>
  {#if focus}<p class="notice neutral">{t('You asked it to keep: {focus}', { focus })}</p>{/if}
  {#if page.value}
    <PagedText
      first={page.value}
      markdown
      more={(from) => ask('message_text', { ...which, from })}
    />
  {:else}
    <Status error={page.error} />
  {/if}
</Dialog>
