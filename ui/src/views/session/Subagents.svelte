<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { sum, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { useSession } from './view.svelte';

  const view = useSession();
  const subagents = $derived(view.timeline.subagents);
</script>

<p class="dim">
  {t(
    'A subagent works in a window of its own. This session pays only for the task and the report: {size} tokens in all.',
    { size: tokens(sum(subagents, (agent) => agent.parent_tokens)) },
  )}
</p>
<div class="scroll grow">
  <table>
    <thead>
      <tr>
        <th>{t('Task')}</th><th class="figure">{t('Cost to this window')}</th><td colspan="2"></td>
      </tr>
    </thead>
    <tbody>
      {#each subagents as { label, call, parent_tokens, session }, at (at)}
        <tr>
          <td class="breaks">{label}</td>
          <td class="figure">{tokens(parent_tokens)}</td>
          <td class="figure">
            <button class="link" onclick={() => app.showMessage(call)}>
              {t('Show in conversation')}
            </button>
          </td>
          <td class="figure">
            {#if session}
              <button class="button" onclick={() => view.openSubagent(session, parent_tokens)}>
                {t('Open its session')}
              </button>
            {:else}
              <span class="dim">{t('No transcript was found')}</span>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>
