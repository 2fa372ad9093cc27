<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { app } from './lib/app.svelte';
  import { ask, on } from './lib/backend';
  import { shortcuts } from './lib/keys.svelte';
  import { live } from './lib/live.svelte';
  import { t } from './lib/phrase';
  import Tips from './parts/Tips.svelte';
  import Project from './views/project/Project.svelte';
  import Search from './views/search/Search.svelte';
  import Start from './views/start/Start.svelte';

  let ready = $state(false);
  void app
    .attempt(ask('launched', {}).then((opened) => app.show(opened)))
    .then(() => (ready = true));
  $effect(() => on('opened', (opened) => app.show(opened)));

  $effect(() => live.start());

  const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
  $effect(() => {
    const chosen = app.settings?.theme ?? 'system';
    const system = systemIsDark.current ? 'dark' : 'light';
    document.documentElement.dataset.theme = chosen === 'system' ? system : chosen;
  });

  shortcuts({
    'Alt+ArrowLeft': () => app.back(),
    'Alt+ArrowRight': () => app.forward(),
    'Mod+[': () => app.back(),
    'Mod+]': () => app.forward(),
    'Mod+k': () => (app.dialog = 'search'),
    'Mod+o': () => ask('choose', { transcript: false }),
  });

  function mouseButtons(event: MouseEvent): void {
    if (event.button === 3) app.back();
    if (event.button === 4) app.forward();
  }
</script>

<svelte:window onmouseup={mouseButtons} />

{#if app.place.scope}
  {#key app.place.scope.path}<Project scope={app.place.scope} />{/key}
{:else if ready}
  <Start />
{/if}

{#if app.dialog === 'search'}<Search onclose={() => (app.dialog = undefined)} />{/if}
{#if app.toast}
  <div
    class="toast row notice {app.toast.failed ? 'bad' : 'good'}"
    role={app.toast.failed ? 'alert' : 'status'}
  >
    {app.toast.text}
    {#if app.toast.failed}
      <button class="button" onclick={() => (app.toast = undefined)}>{t('Close')}</button>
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
