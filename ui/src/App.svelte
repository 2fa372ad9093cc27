<script lang="ts">
  import { app } from './lib/app.svelte';
  import { backend, on } from './lib/backend';
  import { shortcuts } from './lib/keys.svelte';
  import { live } from './lib/live.svelte';
  import { t } from './lib/words';
  import { applyTheme } from './lib/theme.svelte';
  import Tips from './parts/Tips.svelte';
  import Project from './views/project/Project.svelte';
  import Search from './views/search/Search.svelte';
  import Keys from './views/settings/Keys.svelte';
  import Settings from './views/settings/Settings.svelte';
  import Start from './views/start/Start.svelte';

  let ready = $state(false);
  void app.attempt(app.start()).then(() => (ready = true));
  $effect(() => on('opened', (opened) => void app.loadSettings().then(() => app.show(opened))));

  $effect(() => live.start());

  applyTheme(() => app.settings?.theme ?? 'system');

  shortcuts({
    'Alt+ArrowLeft': () => app.travel(-1),
    'Alt+ArrowRight': () => app.travel(1),
    'Mod+[': () => app.travel(-1),
    'Mod+]': () => app.travel(1),
    'Mod+k': () => (app.dialog = 'search'),
    'Mod+,': () => (app.dialog = 'settings'),
    '?': () => (app.dialog = 'keys'),
    'Mod+o': () => backend.choose?.(false),
  });

  const onclose = (): undefined => (app.dialog = undefined);

  function mouseButtons(event: MouseEvent): void {
    if (event.button !== 3 && event.button !== 4) return;
    // Some browsers would go a second step by themselves.
    event.preventDefault();
    app.travel(event.button === 3 ? -1 : 1);
  }
</script>

<svelte:window onmouseup={mouseButtons} />

{#key app.language}
  {#if app.place.scope}
    {#key app.place.scope.path}<Project scope={app.place.scope} />{/key}
  {:else if ready}
    <Start />
  {/if}
  {#if app.dialog === 'search'}<Search {onclose} />
  {:else if app.dialog === 'keys'}<Keys {onclose} />
  {:else if app.dialog === 'settings'}<Settings
      folder={app.place.scope ? app.folder : undefined}
      {onclose}
    />{/if}
{/key}
{#if app.toast}
  <div
    class="toast row notice {app.toast.tone}"
    role={app.toast.tone === 'bad' ? 'alert' : 'status'}
  >
    {app.toast.text}
    {#if app.toast.action}
      <button class="button" onclick={() => (app.toast?.action?.go(), (app.toast = undefined))}>
        {app.toast.action.name}
      </button>
    {/if}
    {#if app.toast.tone !== 'good'}
      <button class="button" onclick={() => (app.toast = undefined)}>{t('common-close')}</button>
    {/if}
  </div>
{/if}
<Tips />

<style>
  .toast {
    position: fixed;
    z-index: 9;
    bottom: 22px;
    left: 50%;
    max-width: 70vw;
    padding: 8px 14px;
    translate: -50%;
    box-shadow: var(--shadow);
    font-size: 13px;
  }
</style>
