<!-- Shows what installing or removing the hook would change in an agent's files, and does it. -->
<script lang="ts">
  import { changes } from '../../lib/changes.svelte';
  import { ask } from '../../lib/backend';
  import { homePath } from '../../lib/format';
  import { t, language } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import Changes from '../../parts/Changes.svelte';
  import Choice from '../../parts/Choice.svelte';

  interface Props {
    agent: string;
    install: boolean;
    /** The open project, if the agent can have the hook in that alone. */
    folder: string | undefined;
    where: 'user' | 'project';
    /** Gets what came of it, or nothing if the user backed out. */
    ondone: (outcome: string) => void;
    /** A dialog has its own way out. */
    isInDialog?: boolean;
  }
  let { agent, install, folder, where, ondone, isInDialog }: Props = $props();
  let replace_status_line = $state(false);
  let busy = $state(false);
  const project = $derived(where === 'project' ? (folder ?? null) : null);
  const options = $derived({ agent, project, install, replace_status_line, locale: language() });
  const change = query('plan_hook', () => ({ options }));

  async function apply(shown: string[]): Promise<void> {
    busy = true;
    const done = (backup: string | null): string =>
      backup ? t('common-done-with-copy', { path: homePath(backup) }) : t('common-done');
    ondone(await ask('change_hook', { options, shown }).then(done, String));
    changes.stored++;
  }
</script>

<div class="stack">
  {#if folder}
    <div>
      <Choice
        label={t('protection-where')}
        options={[
          { value: 'user', name: t('common-all-projects') },
          { value: 'project', name: t('common-this-project') },
        ]}
        bind:value={where}
      />
    </div>
  {/if}
  {#if change.error}
    <p class="notice bad" role="alert">{change.error}</p>
  {:else if change.value}
    {const { path, lines, warnings, keeps_status_line } = $derived(change.value)}
    {#if install && (keeps_status_line || replace_status_line)}
      <label class="row">
        <input type="checkbox" bind:checked={replace_status_line} />
        {t('protection-replace-status-line')}
      </label>
    {/if}
    {#each warnings as warning (warning)}<p class="notice doubt">{warning}</p>{/each}
    {#if lines.length}
      {#if install}<p>{t('protection-how')}</p>{/if}
      <p class="breaks">{t('common-change-in')} <code>{homePath(path)}</code></p>
      <Changes {lines} />
    {:else}
      <p class="notice neutral">{install ? t('common-no-change') : t('protection-not-here')}</p>
    {/if}
  {/if}
  <div
    class="row"
    {@attach (row) => void (change.value && row.scrollIntoView({ block: 'nearest' }))}
  >
    <button
      class="button primary"
      disabled={busy || !!change.error || !change.value?.lines.length}
      onclick={() => apply(change.value?.lines ?? [])}
    >
      {t('common-make-change')}
    </button>
    {#if !isInDialog}<button class="button" onclick={() => ondone('')}>
        {t('common-cancel')}
      </button>{/if}
  </div>
</div>
