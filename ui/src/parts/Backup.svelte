<!-- Keeps a copy of a session, and lets the user update or delete that copy. -->
<script lang="ts">
  import { app } from '../lib/app.svelte';
  import { ask } from '../lib/backend';
  import { when, titleOf } from '../lib/format';
  import { t } from '../lib/words';
  import { query } from '../lib/query.svelte';
  import type { SessionSummary } from '../lib/types';
  import Dialog from './Dialog.svelte';

  const { session }: { session: SessionSummary } = $props();
  let asking = $state(false);
  const earlier = query('earlier_copies', () => (asking ? { session: session.key } : null));
  const onclose = (): boolean => (asking = false);
</script>

{#if session.kept}
  <button class="button" aria-pressed="true" onclick={() => (asking = true)}>
    {#if session.copy === 'behind'}<span class="doubt inked" data-tip={t('backup-behind-tip')}>
        ⚠ {t('backup-behind')}
      </span>
    {:else}✓ {session.copy === 'only' ? t('backup-only') : t('backup-made')}{/if}
  </button>
{:else}
  <button
    class="button"
    data-tip={t('backup-make-tip')}
    onclick={() => app.change(ask('keep', { sessions: [session.key] }))}
  >
    {t('backup-make')}
  </button>
{/if}
{#if asking}
  <Dialog title={t('backup-title')} {onclose}>
    <p class="breaks">{titleOf(session)}</p>
    {#if earlier.value?.length}
      <p class="dim">
        {t('backup-earlier')}
      </p>
      {#each earlier.value as [path, time] (path)}
        <div>
          <button class="link" onclick={() => app.openScope({ kind: 'transcript', path })}>
            {when(time)}
          </button>
        </div>
      {/each}
    {/if}
    <p class="dim">
      {t('backup-delete-warning')}
    </p>
    {#snippet actions()}
      {#if session.copy !== 'only'}
        <button
          class="button"
          onclick={() =>
            app.change(
              ask('keep', { sessions: [session.key] }).then(() => app.tell(t('backup-updated'))),
            )}
        >
          {t('backup-update')}
        </button>
      {/if}
      <button
        class="button"
        onclick={() => (app.change(ask('discard_copy', { session: session.key })), onclose())}
      >
        {t('backup-delete')}
      </button>
    {/snippet}
  </Dialog>
{/if}
