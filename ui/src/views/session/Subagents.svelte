<!-- What each subagent cost this session, in all and in the chosen request. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { sum, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { keepScroll } from '../../lib/scroll';
  import type { Subagent } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';

  const view = useSession();
  const { session } = view;
  const asked = query('subagents', () => ({ session }));
  const context = query('window', () => ({ session, moment: view.moment }));
  const tiles = $derived(new Map(context.value?.tiles.map((tile) => [tile.index, tile.tokens])));
  const held = ({ call, reports }: Subagent): number =>
    sum([call, ...reports], (index) => tiles.get(index) ?? 0);
</script>

{#if asked.value}
  <p class="dim">
    {t('subagents-about')}
  </p>
  <div class="scroll grow" {@attach keepScroll(view.saved.scrolled, 'subagents')}>
    <table>
      <thead>
        <tr>
          <th>{t('subagents-task')}</th>
          <th class="figure">{t('subagents-in-all')}</th>
          <th class="figure">
            {view.count ? t('subagents-at-request', { n: view.request + 1 }) : t('knows-now')}
          </th>
          <td colspan="2"></td>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td><b>{t('common-total')}</b></td>
          <td class="figure"><b>{tokens(sum(asked.value, (one) => one.parent_tokens))}</b></td>
          <td class="figure"><b>{tokens(sum(asked.value, held))}</b></td>
          <td colspan="2"></td>
        </tr>
        {#each asked.value as subagent, at (at)}
          {const { label, call, parent_tokens, session: own } = $derived(subagent)}
          <tr>
            <td class="breaks">{label}</td>
            <td class="figure">{tokens(parent_tokens)}</td>
            <td class="figure">{tokens(held(subagent))}</td>
            <td class="figure">
              <button class="link" onclick={() => app.showMessage(call)}>
                {t('common-show-in-conversation')}
              </button>
            </td>
            <td class="figure">
              {#if own}
                <button class="button" onclick={() => view.openSubagent(own, parent_tokens)}>
                  {t('subagents-open')}
                </button>
              {:else}
                <span class="dim">{t('subagents-no-file')}</span>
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
