<!-- Keeps a copy of a session, and lets the user update or delete that copy. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { when } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { SessionSummary } from '../../lib/types';
  import Dialog from '../../parts/Dialog.svelte';

  const { session }: { session: SessionSummary } = $props();
  let asking = $state(false);
  const earlier = query(
    'earlier_copies',
    () => (asking ? { session: session.key } : null),
    () => app.revision,
  );
  const onclose = (): boolean => (asking = false);
</script>

{#if session.kept}
  <button class="button" aria-pressed="true" onclick={() => (asking = true)}>
    {#if session.copy === 'behind'}<span
        class="doubt inked"
        data-tip={t(
          'A copy follows its session within two minutes. If it does not, update it here to see why.',
        )}
      >
        ⚠ {t('Copy is behind')}
      </span>
    {:else}✓ {session.copy === 'only' ? t('Only copy left') : t('Copy kept')}{/if}
  </button>
{:else}
  <button
    class="button"
    data-tip={t('Keep a compressed copy that outlives the client’s cleaning up')}
    onclick={() => app.change(ask('keep', { sessions: [session.key] }))}
  >
    {t('Keep')}
  </button>
{/if}
{#if asking}
  <Dialog title={t('The kept copy')} {onclose}>
    <p class="breaks">{session.title}</p>
    {#if earlier.value?.length}
      <p class="dim">
        {t('The transcript was rewritten, so these earlier versions are kept too:')}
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
      {t(
        'If you delete the copy and the agent has deleted its own transcript, the session is gone for good.',
      )}
    </p>
    {#snippet actions()}
      {#if session.copy !== 'only'}
        <button
          class="button"
          onclick={() =>
            app.change(
              ask('keep', { sessions: [session.key] }).then(() =>
                app.tell(t('The copy is whole and up to date.')),
              ),
            )}
        >
          {t('Update the copy')}
        </button>
      {/if}
      <button
        class="button"
        onclick={() => (app.change(ask('discard_copy', { session: session.key })), onclose())}
      >
        {t('Delete the copy')}
      </button>
    {/snippet}
  </Dialog>
{/if}
