<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { backend } from '../../lib/backend';
  import { t } from '../../lib/words';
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
    { value: 'system', name: t('settings-theme-system') },
    { value: 'light', name: t('settings-theme-light') },
    { value: 'dark', name: t('settings-theme-dark') },
  ]);
</script>

<Dialog title={t('common-settings')} width={620} {onclose}>
  <h2>{t('protection-title')}</h2>
  <Hook {folder} />
  <h2>{t('settings-appearance')}</h2>
  <Choice
    label={t('settings-appearance')}
    options={themes}
    bind:value={() => app.settings?.theme ?? 'system', (theme) => app.saveSettings({ theme })}
  />

  <Choice
    label={t('settings-language')}
    options={[
      { value: 'system', name: t('settings-language-system') },
      { value: 'en', name: 'English' },
      { value: 'uk', name: 'Українська' },
      { value: 'ru', name: 'Русский' },
    ]}
    bind:value={() => app.settings?.language ?? 'system', setLanguage}
  />

  <h2>{t('settings-notifications')}</h2>
  <div class="row">
    <label class="row">
      <input
        type="checkbox"
        bind:checked={() => !!notifications?.filling, (filling) => notify({ filling })}
      />
      {t('settings-notify-filling')}
    </label>
    <select
      aria-label={t('settings-notify-filling')}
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
    {t('settings-notify-compaction')}
  </label>

  <h2>{t('settings-folders')}</h2>
  <Folders />
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => !!app.settings?.poll, (poll) => app.saveSettings({ poll })}
    />
    {t('settings-poll')}
  </label>

  <h2>{t('settings-asking')}</h2>
  <p class="dim">
    {t('settings-asking-about')}
  </p>
  <ReviewSettings />

  {#if backend.choose}
    <h2>{t('settings-command-line')}</h2>
    <CommandLine />
  {/if}

  <h2>{t('settings-trouble')}</h2>
  <Log />
</Dialog>

<style>
  h2:not(:first-child) {
    margin-top: 10px;
  }
</style>
