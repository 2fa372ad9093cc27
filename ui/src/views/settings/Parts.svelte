<!-- The agents on this machine, each with a switch for its hook, and when each part last ran. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { clock, date, homePath } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import HookChange from './HookChange.svelte';

  const { folder }: { folder: string | undefined } = $props();
  const installed = query(
    'installed',
    () => ({ project: folder ?? null }),
    () => app.revision,
  );
  const names = { 'status-line': t('Status line'), server: t('Recall server') };
  let asked = $state<{ agent: string; install: boolean; where: 'user' | 'project' }>();
  let outcome = $state('');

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
              {#if setup.by === 'server-list'}{t('among the MCP servers')}{:else}
                {#if setup.by === 'plugin'}{t('by the plugin, in')}{/if}
                <code>{homePath(setup.file)}</code>
              {/if}
              {#if setup.by === 'entry' && (setup.moved || setup.outdated)}
                {setup.moved ? t('The program has moved.') : t('An older ctxscope installed this.')}
                <button class="link" onclick={() => propose(agent, true, setup.project)}>
                  {t('Update…')}
                </button>
              {:else if !works}{t('The agent’s settings turn all hooks off.')}{/if}
            </p>
          {:else}
            <span class="dim">{t('not installed')}</span>
          {/each}
          {#if next_step}<p class="dim small">{next_step}</p>{/if}
        </td>
        <td class="dim small figure when">
          {#if last_ran}{t('last ran {time}', { time: `${date(last_ran)} ${clock(last_ran)}` })}
          {:else if setups.length}{t('has not run yet')}{/if}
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
    {t('With the recall server the model can look up what was dropped. The plugin has it, or run:')}
    <code>claude mcp add -s user ctxscope -- ctxscope mcp</code>
  </p>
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
