<!-- Where the hook runs, how much it puts back, and the pins that it always does. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Parts from './Parts.svelte';

  const { folder }: { folder: string | undefined } = $props();
  const pins = query(
    'pins',
    () => (folder ? { project: folder } : null),
    () => app.revision,
  );
  const USUAL_BUDGET = 2000;
</script>

<p class="dim">
  {t(
    'Switch an agent on, and a hook gives it your own words and your pins back after each compaction. You see the change to its settings first.',
  )}
</p>
<Parts {folder} />
<label class="row">
  <input
    type="checkbox"
    bind:checked={() => !!app.settings?.pause, (pause) => app.saveSettings({ pause })}
  />
  {t(
    'After an automatic compaction, ask me before a push, a deletion or the like, until I write again',
  )}
</label>
<label class="row">
  {t('The most tokens that it puts back at once')}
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
  <h3>{t('Pinned in this project')}</h3>
  {#each pins.value as text (text)}
    <div class="row">
      <span class="grow breaks">{text}</span>
      <button
        class="link figure"
        onclick={() => app.change(ask('pin', { project: folder, text, on: false }))}
      >
        {t('Unpin')}
      </button>
    </div>
  {/each}
{/if}
