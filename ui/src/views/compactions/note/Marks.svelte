<!-- Every sentence that the user has pinned in this project or dismissed in this session. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { t } from '../../../lib/phrase';
  import { query } from '../../../lib/query.svelte';
  import { useSession } from '../../session/view.svelte';

  const view = useSession();
  const { session } = view;
  const { project } = $derived(view.timeline);
  const pins = query(
    'pins',
    () => ({ project }),
    () => app.revision,
  );
  const dismissals = query(
    'dismissals',
    () => ({ session }),
    () => app.revision,
  );
</script>

{#snippet list(texts: string[], action: string, undo: (text: string) => Promise<unknown>)}
  {#each texts as text, at (at)}
    <div class="row sheet">
      <span class="grow breaks">{text}</span>
      <button class="link figure" onclick={() => app.change(undo(text))}>{action}</button>
    </div>
  {:else}
    <p class="dim">{t('None yet.')}</p>
  {/each}
{/snippet}

<div class="stack scroll grow">
  <h2>{t('Pinned in this project')}</h2>
  {@render list(pins.value ?? [], t('Unpin'), (text) => ask('pin', { project, text, on: false }))}
  <h2>{t('Dismissed in this session')}</h2>
  {@render list(dismissals.value ?? [], t('Undo'), (text) =>
    ask('dismiss', { session, texts: [text], on: false }),
  )}
</div>
