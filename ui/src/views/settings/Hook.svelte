<!-- Where the hook runs, how much it puts back, and the pins that it always does. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import Parts from './Parts.svelte';

  const { folder }: { folder: string | undefined } = $props();
  const pins = query('pins', () => (folder ? { project: folder } : null));
  const USUAL_BUDGET = 2000;
</script>

<p class="dim">
  {t('protection-about')}
</p>
<Parts {folder} />
<label class="row">
  <input
    type="checkbox"
    bind:checked={() => !!app.settings?.pause, (pause) => app.saveSettings({ pause })}
  />
  {t('protection-pause')}
</label>
<label class="row">
  {t('protection-budget')}
  <select
    bind:value={
      () => app.settings?.hook_budget ?? USUAL_BUDGET,
      (hook_budget) => app.saveSettings({ hook_budget })
    }
  >
    {#each [500, 1000, 1500, USUAL_BUDGET, 2500] as budget (budget)}<option value={budget}>
        {budget}
      </option>{/each}
  </select>
</label>
{#if folder && pins.value?.length}
  <h3>{t('notes-pinned')}</h3>
  {#each pins.value as text (text)}
    <div class="row">
      <span class="grow breaks">{text}</span>
      <button
        class="link figure"
        onclick={() => app.change(ask('pin', { project: folder, text, on: false }))}
      >
        {t('common-unpin')}
      </button>
    </div>
  {/each}
{/if}
