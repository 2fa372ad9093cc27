<!-- Whether and where Claude Code has each part of ctxscope, and when each last ran. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { clock, date, homePath } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Part } from '../../lib/types';

  interface Props {
    folder: string | undefined;
    /** Gets the project that an outdated entry is for, or null if it is for all. */
    onupdate: (project: string | null) => void;
  }
  const { folder, onupdate }: Props = $props();
  const installed = query(
    'installed',
    () => ({ project: folder ?? null }),
    () => app.revision,
  );
  const names: Record<Part, string> = {
    hook: t('Hook'),
    'status-line': t('Status line'),
    server: t('Recall server'),
  };
</script>

<table>
  <tbody>
    {#each installed.value ?? [] as { part, setups, works, last_ran } (part)}
      <tr>
        <th scope="row">{names[part]}</th>
        <td class="breaks">
          {#each setups as setup, at (at)}
            <p>
              <span class={['inked', works ? 'good' : 'bad']}>{works ? '✓' : '✕'}</span>
              {#if setup.by === 'server-list'}{t('among the MCP servers')}{:else}
                {#if setup.by === 'plugin'}{t('by the plugin, in')}{/if}
                <code>{homePath(setup.file)}</code>
              {/if}
              {#if setup.by === 'entry' && setup.moved}{t('The program has moved; install again.')}
              {:else if !works}{t('disableAllHooks turns it off.')}{/if}
            </p>
            {#if setup.by === 'entry' && setup.outdated}
              <p class="dim small">
                {t(
                  'This older hook waits for your next message. Updated, it also helps during a long task.',
                )}
                <button class="link" onclick={() => onupdate(setup.project)}>{t('Update…')}</button>
              </p>
            {/if}
          {:else}
            <span class="dim">{t('not installed')}</span>
          {/each}
        </td>
        <td class="dim small figure">
          {#if last_ran}{t('last ran {time}', { time: `${date(last_ran)} ${clock(last_ran)}` })}
          {:else if setups.length}{t('has not run yet')}{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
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
  td:last-child {
    padding-right: 0;
    text-align: right;
  }
</style>
