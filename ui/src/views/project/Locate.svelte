<!-- Asks where a project's folder is now. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask, backend } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import Dialog from '../../parts/Dialog.svelte';

  const { recorded, onclose }: { recorded: string; onclose: () => void } = $props();
  let path = $state('');
  let error = $derived.by((): string | undefined => void path);

  async function save(): Promise<void> {
    if (!path.trim()) return;
    try {
      const settings = await ask('settings', {});
      const moved = { ...settings.moved, [recorded]: path.trim() };
      await ask('save_settings', { settings: { ...settings, moved } });
      await app.loadSettings();
      onclose();
    } catch (cause) {
      error = String(cause);
    }
  }
</script>

<Dialog title={t('Where is this project now?')} {onclose} onenter={save}>
  <p class="dim breaks">
    {t(
      'Its sessions ran in {path}, which is not on this machine. Its memory files are read from the folder that you name.',
      { path: recorded },
    )}
  </p>
  <div class="row">
    <input
      class="path grow"
      aria-label={t('The folder’s full path')}
      placeholder={t('The folder’s full path')}
      bind:value={path}
    />
    {#if backend.pickFolder}
      <button class="button" onclick={async () => (path = (await backend.pickFolder?.()) ?? path)}>
        {t('Browse…')}
      </button>
    {/if}
  </div>
  {#if error}<p class="notice bad" role="alert">{error}</p>{/if}
  {#snippet actions()}
    <button class="button primary" disabled={!path.trim()} onclick={save}>{t('Save')}</button>
  {/snippet}
</Dialog>
