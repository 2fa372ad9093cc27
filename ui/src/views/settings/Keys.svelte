<!-- The sheet that `?` opens. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import { MOD } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import Dialog from '../../parts/Dialog.svelte';
  import Primer from '../../parts/Primer.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const keys: [string[], string][] = [
    [[`${MOD} K`], t('Search all sessions')],
    ...(backend.choose ? [[[`${MOD} O`], t('Open folder…')] satisfies [string[], string]] : []),
    [[`${MOD} ,`], t('Settings')],
    [[`${MOD} [`, `${MOD} ]`, 'Alt ←', 'Alt →'], t('Back and forward')],
    [['1', '2', '3', '4', '5'], t('Choose a tab')],
    [[',', '.'], t('Previous and next compaction')],
    [['N', 'P'], t('Next and previous loss in the diff')],
    [['A'], t('Next alarm')],
    [['←', '→'], t('Previous and next request; ten at a time with Shift')],
    [['Home', 'End'], t('First and last request')],
    [['+', '−', '0'], t('Zoom the timeline in, out, or to the whole session')],
    [['↑', '↓'], t('Move in a list')],
    [['/'], t('Filter items, or find in the conversation')],
    [['T'], t('Treemap or table')],
    [['K'], t('Does it still know…')],
    [['Esc'], t('Close, deselect or zoom out')],
    [['?'], t('This sheet')],
  ];
</script>

<Dialog title={t('Help')} width={660} {onclose}>
  <Primer />
  <table>
    <tbody>
      {#each keys as [names, action] (action)}
        <tr>
          <td>{action}</td><td class="figure">
            {#each names as name (name)}<kbd>{name}</kbd>{/each}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</Dialog>

<style>
  kbd {
    margin-left: 4px;
    border-radius: 4px;
    padding: 1px 7px;
    background: var(--raised);
    font: inherit;
  }
</style>
