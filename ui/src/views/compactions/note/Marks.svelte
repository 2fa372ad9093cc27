<!-- Every sentence that the user has pinned in this project or dismissed in this session. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { t } from '../../../lib/words';
  import { query } from '../../../lib/query.svelte';
  import { useSession } from '../../../state/session.svelte';

  const view = useSession();
  const { session } = view;
  const { project } = $derived(view.timeline);
  const pins = query('pins', () => ({ project }));
  const dismissals = query('dismissals', () => ({ session }));
</script>

{#snippet list(texts: string[], action: string, undo: (text: string) => Promise<unknown>)}
  {#each texts as text, at (at)}
    <div class="row sheet">
      <span class="grow breaks">{text}</span>
      <button class="link figure" onclick={() => app.change(undo(text))}>{action}</button>
    </div>
  {:else}
    <p class="dim">{t('notes-no-marks')}</p>
  {/each}
{/snippet}

<div class="stack scroll grow">
  <h2>{t('notes-pinned')}</h2>
  {@render list(pins.value ?? [], t('common-unpin'), (text) =>
    ask('pin', { project, text, on: false }),
  )}
  <h2>{t('notes-dismissed')}</h2>
  {@render list(dismissals.value ?? [], t('common-undo'), (text) =>
    ask('dismiss', { session, texts: [text], on: false }),
  )}
</div>
