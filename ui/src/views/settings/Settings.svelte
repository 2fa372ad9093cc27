<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import type { Locale, Notifications, Theme } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import CommandLine from './CommandLine.svelte';
  import Folders from './Folders.svelte';
  import Hook from './Hook.svelte';
  import Log from './Log.svelte';
  import ReviewSettings from './ReviewSettings.svelte';

  const { folder, onclose }: { folder?: string; onclose: () => void } = $props();
  const notifications = $derived(app.settings?.notifications);
  const notify = (notifications: Partial<Notifications>): void =>
    void app.saveSettings({ notifications });
  const setLanguage = (chosen: Locale | 'system'): void =>
    void app.saveSettings({ language: chosen === 'system' ? null : chosen });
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

  <Choice
    label={t('Language')}
    options={[
      { value: 'system', name: t('The system’s language') },
      { value: 'en', name: 'English' },
      { value: 'uk', name: 'Українська' },
      { value: 'ru', name: 'Русский' },
    ]}
    bind:value={() => app.settings?.language ?? 'system', setLanguage}
  />

  <h2>{t('Notifications')}</h2>
  <div class="row">
    <label class="row">
      <input
        type="checkbox"
        bind:checked={() => !!notifications?.filling, (filling) => notify({ filling })}
      />
      {t('When a window fills past')}
    </label>
    <select
      aria-label={t('When a window fills past')}
      bind:value={() => notifications?.level, (level) => notify({ level })}
    >
      {#each [40, 50, 60, 70, 75, 80, 90] as level (level)}<option value={level}>
          {level}%
        </option>{/each}
    </select>
  </div>
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => !!notifications?.compaction, (compaction) => notify({ compaction })}
    />
    {t('When a compaction has happened, with what it lost')}
  </label>

  <h2>{t('Where transcripts are looked for')}</h2>
  <Folders />
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => !!app.settings?.poll, (poll) => app.saveSettings({ poll })}
    />
    {t('Check files every 2 seconds, if running sessions do not update')}
  </label>

  <h2>{t('Asking your model')}</h2>
  <p class="dim">
    {t(
      'A review sends your messages, the replies and the summary, with secrets masked, through the session’s own agent to its provider. It costs about as much as one request of up to 100k tokens.',
    )}
  </p>
  <ReviewSettings />

  {#if backend.choose}
    <h2>{t('Command line')}</h2>
    <CommandLine />
  {/if}

  <h2>{t('Inside your agents')}</h2>
  <Hook {folder} />

  <h2>{t('If something goes wrong')}</h2>
  <Log />
</Dialog>

<style>
  h2:not(:first-child) {
    margin-top: 10px;
  }
</style>
