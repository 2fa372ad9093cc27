<!-- The grid: each important statement against each compaction. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { clock, dotted } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import Badge from '../../parts/Badge.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import { fates, kinds } from './fates';

  const { count, onpick }: { count: number; onpick: () => void } = $props();
  const view = useSession();
  const lives = query(
    'lives',
    () => ({ session: view.session }),
    () => view.revision,
  );
  const columns = $derived(Array.from({ length: count }, (_, at) => at));
</script>

{#if lives.value?.length}
  <div class="scroll grow">
    <table>
      <thead>
        <tr>
          <th>{t('Statement')}</th>
          {#each columns as at (at)}
            <th>
              <button class="link" onclick={() => (view.showCompaction(at), onpick())}>
                #{at + 1}
              </button>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each lives.value as { id, index, text, kind, time, stages } (id)}
          <tr>
            <td class="words">
              <button class="breaks" onclick={() => app.showMessage(index)}>
                {text} <span class="dim small">{dotted(kinds()[kind], time && clock(time))}</span>
              </button>
            </td>
            {#each columns as at (at)}
              {const stage = $derived(stages.find(({ compaction }) => compaction === at))}
              <td class="cell">
                {#if stage}
                  <Badge of={fates()[stage.fate]} text={count > 6 ? '' : undefined} />
                  {#if stage.said_again !== null}<Badge
                      of={fates().restored}
                      text={count > 3 ? '' : t('said again')}
                    />{/if}
                {/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{:else}
  <Status error={lives.error} empty={lives.value && t('There are no such statements')} />
{/if}

<style>
  .scroll {
    overflow: auto;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--page);
  }
  .words {
    width: 100%;
    min-width: 320px;
  }
  .cell {
    white-space: nowrap;
  }
</style>
