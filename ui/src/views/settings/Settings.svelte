<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Theme } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const roots = query(
    'roots',
    () => ({}),
    () => app.revision,
  );
  const added = $derived(app.settings?.folders ?? []);
  const themes: { value: Theme; name: string }[] = $derived([
    { value: 'system', name: t('As the system') },
    { value: 'light', name: t('Light') },
    { value: 'dark', name: t('Dark') },
  ]);
</script>

<Dialog title={t('Settings')} width={620} {onclose}>
  <h2>{t('Appearance')}</h2>
  <Choice
    label={t('Appearance')}
    options={themes}
    bind:value={() => app.settings?.theme ?? 'system', (theme) => app.saveSettings({ theme })}
  />

  <h2>{t('Where transcripts are looked for')}</h2>
  {#each roots.value ?? [] as root (root)}
    <div class="row">
      <code class="grow breaks">{root}</code>
      {#if added.includes(root)}
        <button
          class="link"
          onclick={() => app.saveSettings({ folders: added.filter((folder) => folder !== root) })}
        >
          {t('Remove')}
        </button>
      {/if}
    </div>
  {/each}
  <div>
    <button class="button" onclick={() => ask('choose', { transcript: false })}>
      {t('Add a config folder…')}
    </button>
  </div>
</Dialog>

<style>
  h2:not(:first-child) {
    margin-top: 10px;
  }
</style>
