<!-- What each subagent cost this session, in all and in the chosen request. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { sum, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { keepScroll } from '../../lib/scroll';
  import type { Subagent } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import { useSession } from './view.svelte';

  const view = useSession();
  const { session } = view;
  const asked = query(
    'subagents',
    () => ({ session }),
    () => view.revision,
  );
  const context = query(
    'window',
    () => ({ session, moment: view.moment }),
    () => view.revision,
  );
  const tiles = $derived(new Map(context.value?.tiles.map((tile) => [tile.index, tile.tokens])));
  const held = ({ call, reports }: Subagent): number =>
    sum([call, ...reports], (index) => tiles.get(index) ?? 0);
</script>

{#if asked.value}
  <p class="dim">
    {t(
      'A subagent works in a window of its own. This session pays only for the task and the report.',
    )}
  </p>
  <div class="scroll grow" {@attach keepScroll(view.saved.scrolled, 'subagents')}>
    <table>
      <thead>
        <tr>
          <th>{t('Task')}</th>
          <th class="figure">{t('Whole session')}</th>
          <th class="figure">{t('Request {n}', { n: view.request + 1 })}</th>
          <td colspan="2"></td>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td><b>{t('Total')}</b></td>
          <td class="figure"><b>{tokens(sum(asked.value, (one) => one.parent_tokens))}</b></td>
          <td class="figure"><b>{tokens(sum(asked.value, held))}</b></td>
          <td colspan="2"></td>
        </tr>
        {#each asked.value as subagent, at (at)}
          {const { label, call, parent_tokens, session: own } = $derived(subagent)}
          <tr>
            <td class="breaks">{label}</td>
            <td class="figure">{tokens(parent_tokens)}</td>
            <td class="figure">{held(subagent) ? tokens(held(subagent)) : '–'}</td>
            <td class="figure">
              <button class="link" onclick={() => app.showMessage(call)}>
                {t('Show in conversation')}
              </button>
            </td>
            <td class="figure">
              {#if own}
                <button class="button" onclick={() => view.openSubagent(own, parent_tokens)}>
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
{:else}
  <Status error={asked.error} />
{/if}
