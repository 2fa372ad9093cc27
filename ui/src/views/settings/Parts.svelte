<!-- The agents on this machine, each with a switch for its hook, and when each part last ran. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { clock, date, homePath } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import HookChange from './HookChange.svelte';

  const { folder }: { folder: string | undefined } = $props();
  const installed = query('installed', () => ({ project: folder ?? null }));
  const names = { 'status-line': t('protection-status-line'), server: t('protection-server') };
  let asked = $state<{ agent: string; install: boolean; where: 'user' | 'project' }>();
  let outcome = $state('');
  const ADD_SERVER = 'claude mcp add -s user ctxscope -- ctxscope mcp';

  function propose(agent: string, install: boolean, project?: string | null): void {
    [asked, outcome] = [{ agent, install, where: project ? 'project' : 'user' }, ''];
  }
</script>

<table>
  <tbody>
    {#each installed.value ?? [] as row (`${row.agent} ${row.part}`)}
      {const { agent, part, setups, works, last_ran, next_step } = $derived(row)}
      {const entry = $derived(setups.find((setup) => setup.by === 'entry'))}
      <tr class={{ further: part !== 'hook' }}>
        <th scope="row">
          {#if part === 'hook'}
            <label class="row">
              <input
                type="checkbox"
                role="switch"
                bind:checked={
                  () => (asked?.agent === agent ? asked.install : setups.length > 0),
                  (install) => propose(agent, install, entry?.project)
                }
              />
              {row.agent_name}
            </label>
          {:else}{names[part]}{/if}
        </th>
        <td class="breaks">
          {#each setups as setup, at (at)}
            <p>
              <span class={['inked', works ? 'good' : 'bad']}>{works ? '✓' : '✕'}</span>
              {#if setup.by === 'server-list'}{t('protection-by-server-list')}{:else}
                {#if setup.by === 'plugin'}{t('protection-by-plugin')}{/if}
                <code>{homePath(setup.file)}</code>
              {/if}
              {#if setup.by === 'entry' && (setup.moved || setup.outdated)}
                {setup.moved ? t('protection-moved') : t('protection-outdated')}
                <button class="link" onclick={() => propose(agent, true, setup.project)}>
                  {t('protection-update')}
                </button>
              {:else if !works}{t('protection-turned-off')}{/if}
            </p>
          {:else}
            <span class="dim">{t('protection-off')}</span>
          {/each}
          {#if next_step}<p class="dim small">{next_step}</p>{/if}
        </td>
        <td class="dim small figure when">
          {#if last_ran}{t('protection-last-ran', { time: `${date(last_ran)} ${clock(last_ran)}` })}
          {:else if setups.length}{t('protection-never-ran')}{/if}
        </td>
      </tr>
      {#if asked?.agent === agent && part === 'hook'}
        <tr class="further">
          <td colspan="3">
            {#key asked}
              <HookChange
                {...asked}
                folder={row.by_project ? folder : undefined}
                ondone={(said) => ([asked, outcome] = [undefined, said])}
              />
            {/key}
          </td>
        </tr>
      {/if}
    {/each}
  </tbody>
</table>
{#if outcome}<p class="notice neutral breaks" role="status">{outcome}</p>{/if}
{#if installed.value?.some(({ part, setups }) => part === 'server' && !setups.length)}
  <p class="dim small">
    {t('protection-server-hint')}
  </p>
  <div class="row">
    <code>{ADD_SERVER}</code><button class="link small" onclick={() => app.copy(ADD_SERVER)}>
      {t('common-copy')}
    </button>
  </div>
{/if}

<style>
  table {
    border-collapse: collapse;
  }
  th,
  td {
    border-top: 1px solid var(--line);
    padding: 5px 12px 5px 0;
    text-align: left;
    vertical-align: baseline;
  }
  th {
    width: 1%;
    font-weight: 550;
    white-space: nowrap;
  }
  .further > * {
    border-top: 0;
    padding: 0 12px 5px 21px;
    font-weight: inherit;
  }
  .further > th + td {
    padding-left: 0;
  }
  td.when {
    padding-right: 0;
    text-align: right;
  }
</style>
