<!-- Puts ctxscope into Claude Code or takes it out, after showing the change. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Changes from '../../parts/Changes.svelte';
  import Choice from '../../parts/Choice.svelte';
  import Parts from './Parts.svelte';

  const { folder }: { folder: string | undefined } = $props();
  let where = $state<'user' | 'project'>('user');
  let install = $state<boolean>();
  let replace_status_line = $state(false);
  const options = $derived(
    install === undefined
      ? null
      : { project: where === 'project' ? (folder ?? null) : null, install, replace_status_line },
  );
  const change = query(
    'plan_hook',
    () => options && { options },
    () => app.revision,
  );
  const pins = query(
    'pins',
    () => (folder ? { project: folder } : null),
    () => app.revision,
  );
  let outcome = $state('');

  let busy = $state(false);
  const USUAL_BUDGET = 2000;

  async function apply(): Promise<void> {
    if (!options || !change.value || busy) return;
    busy = true;
    const said = await ask('change_hook', { options, shown: change.value.lines }).then(
      (backup) =>
        backup ? t('Done. The old file is kept as {path}.', { path: backup }) : t('Done.'),
      String,
    );
    [outcome, install, busy] = [said, undefined, false];
    app.revision++;
  }
</script>

<p class="dim">
  {t(
    'The hook tells each compaction what to keep, and gives your own words and your pins back in the very next request. The status line shows how full the window is.',
  )}
</p>
<Parts {folder} onupdate={(project) => ([where, install] = [project ? 'project' : 'user', true])} />
<div class="row wrap">
  <Choice
    label={t('Where to install')}
    options={[
      { value: 'user', name: t('All projects') },
      { value: 'project', name: t('This project'), disabled: !folder },
    ]}
    bind:value={where}
  />
  <span class="grow"></span>
  <button class="button" aria-pressed={install === true} onclick={() => (install = true)}>
    {t('Install…')}
  </button>
  <button class="button" aria-pressed={install === false} onclick={() => (install = false)}>
    {t('Uninstall…')}
  </button>
</div>
{#if change.error}
  <p class="notice bad" role="alert">{change.error}</p>
{:else if change.value}
  {#if install && (change.value.keeps_status_line || replace_status_line)}
    <label class="row">
      <input type="checkbox" bind:checked={replace_status_line} />{t(
        'Replace my present status line',
      )}
    </label>
  {/if}
  {#each change.value.warnings as warning (warning)}<p class="notice doubt">{warning}</p>{/each}
  {#if change.value.lines.length}
    <div class="row" {@attach (row) => row.scrollIntoView({ block: 'center' })}>
      <code class="grow breaks">{change.value.path}</code>
      <button class="button primary" disabled={busy} onclick={apply}>
        {t('Make this change')}
      </button>
    </div>
    <Changes lines={change.value.lines} />
  {:else}
    <p class="notice neutral">{t('Nothing needs to change.')}</p>
  {/if}
{:else if outcome}
  <p class="notice neutral breaks" role="status">{outcome}</p>
{/if}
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
