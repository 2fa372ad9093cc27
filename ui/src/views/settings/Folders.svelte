<!-- Where transcripts are looked for. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import FolderDialog from '../../parts/FolderDialog.svelte';

  const roots = query(
    'roots',
    () => ({}),
    () => app.revision,
  );
  const added = $derived(app.settings?.folders ?? []);
  let naming = $state(false);
</script>

{#each roots.value ?? [] as root (root)}
  <div class="row">
    <code class="grow breaks">{root}</code>
    {#if root === app.settings?.claude_folder}
      <button class="link" onclick={() => app.saveSettings({ claude_folder: null })}>
        {t('Remove')}
      </button>
    {:else if added.includes(root)}
      <button
        class="link"
        onclick={() => app.saveSettings({ folders: added.filter((other) => other !== root) })}
      >
        {t('Remove')}
      </button>
    {/if}
  </div>
{/each}
{#if backend.choose}
  <div class="row wrap">
    <button class="button" onclick={() => backend.choose?.(false)}>
      {t('Add a config folder…')}
    </button>
    <button class="button" onclick={() => (naming = true)}>{t('Claude Code’s own folder…')}</button>
  </div>
{:else}
  <p class="dim">{t('To add a config folder, give its path to ctxscope serve.')}</p>
{/if}
{#if naming}
  <FolderDialog
    title={t('Claude Code’s own folder')}
    text={t(
      'If your shell sets CLAUDE_CONFIG_DIR, name that folder: an app started from the desktop does not see the variable. Sessions, memory files, the hook and reviews then use it.',
    )}
    change={(claude_folder) => ({ claude_folder })}
    onclose={() => (naming = false)}
  />
{/if}
