<!-- Asks for a folder, and stores it in the settings. -->
<script lang="ts">
  import type { Patch } from '../lib/app.svelte';
  import { ask, backend } from '../lib/backend';
  import { t } from '../lib/words';
  import type { Settings } from '../lib/types';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    text: string;
    change: (folder: string) => Patch<Settings>;
    onclose: () => void;
  }
  const { title, text, change, onclose }: Props = $props();
  let path = $state('');
  let error = $derived.by((): string | undefined => void path);

  async function save(): Promise<void> {
    if (!path.trim()) return;
    try {
      await ask('change_settings', { patch: change(path.trim()) });
      onclose();
    } catch (cause) {
      error = String(cause);
    }
  }
</script>

<Dialog {title} {onclose} onenter={save}>
  <p class="dim breaks">{text}</p>
  <div class="row">
    <input
      class="path grow"
      aria-label={t('common-folder-path')}
      placeholder={t('common-folder-path')}
      bind:value={path}
    />
    {#if backend.pickFolder}
      <button class="button" onclick={async () => (path = (await backend.pickFolder?.()) ?? path)}>
        {t('common-browse')}
      </button>
    {/if}
  </div>
  {#if error}<p class="notice bad" role="alert">{error}</p>{/if}
  {#snippet actions()}
    <button class="button primary" disabled={!path.trim()} onclick={save}>
      {t('common-save')}
    </button>
  {/snippet}
</Dialog>
