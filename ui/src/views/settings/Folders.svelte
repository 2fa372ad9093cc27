<!-- Where transcripts are looked for. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import FolderDialog from '../../parts/FolderDialog.svelte';

  const roots = query('roots', () => ({}));
  const added = $derived(app.settings?.folders ?? []);
  let naming = $state(false);
</script>

{#each roots.value ?? [] as root (root)}
  <div class="row">
    <code class="grow breaks">{root}</code>
    {#if root === app.settings?.claude_folder}
      <button class="link" onclick={() => app.saveSettings({ claude_folder: null })}>
        {t('common-remove')}
      </button>
    {:else if added.includes(root)}
      <button
        class="link"
        onclick={() => app.saveSettings({ folders: added.filter((other) => other !== root) })}
      >
        {t('common-remove')}
      </button>
    {/if}
  </div>
{/each}
{#if backend.choose}
  <div class="row wrap">
    <button class="button" onclick={() => backend.choose?.(false)}>
      {t('settings-add-folder')}
    </button>
    <button class="button" onclick={() => (naming = true)}>
      {t('settings-claude-folder-button')}
    </button>
  </div>
{:else}
  <p class="dim">{t('settings-add-folder-served')}</p>
{/if}
{#if naming}
  <FolderDialog
    title={t('settings-claude-folder')}
    text={t('settings-claude-folder-about')}
    change={(claude_folder) => ({ claude_folder })}
    onclose={() => (naming = false)}
  />
{/if}
