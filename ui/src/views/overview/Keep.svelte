<!-- Keeps a copy of a session, or after asking deletes that copy. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import type { SessionSummary } from '../../lib/types';
  import Dialog from '../../parts/Dialog.svelte';

  const { session }: { session: SessionSummary } = $props();
  let asking = $state(false);
  const onclose = (): boolean => (asking = false);
</script>

{#if session.kept}
  <button class="button" aria-pressed="true" onclick={() => (asking = true)}>
    {#if session.copy === 'behind'}<span
        class="doubt inked"
        data-tip={t(
          'A copy follows its session within two minutes, unless the transcript was rewritten or the disk is full.',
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
  <Dialog title={t('Delete the kept copy?')} {onclose}>
    <p class="breaks">{session.title}</p>
    <p class="dim">
      {t('If the client has deleted its own transcript, the session is then gone for good.')}
    </p>
    {#snippet actions()}
      <button
        class="button"
        onclick={() => (app.change(ask('discard_copy', { session: session.key })), onclose())}
      >
        {t('Delete the copy')}
      </button>
    {/snippet}
  </Dialog>
{/if}
