<!-- The sheet that `?` opens. -->
<script lang="ts">
  import { backend } from '../../lib/backend';
  import { MOD } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import Dialog from '../../parts/Dialog.svelte';
  import Primer from '../../parts/Primer.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const keys: [string[], string][] = [
    [[`${MOD} K`], t('search-title')],
    ...(backend.choose
      ? [[[`${MOD} O`], t('start-open-folder')] satisfies [string[], string]]
      : []),
    [[`${MOD} ,`], t('common-settings')],
    [[`${MOD} [`, `${MOD} ]`, 'Alt ←', 'Alt →'], t('keys-back')],
    [['1', '2', '3', '4', '5'], t('keys-tab')],
    [[',', '.'], t('keys-compaction')],
    [['N', 'P'], t('keys-missing')],
    [['A'], t('keys-loss')],
    [['←', '→'], t('keys-request')],
    [['Home', 'End'], t('keys-ends')],
    [['+', '−', '0'], t('keys-zoom')],
    [['↑', '↓'], t('keys-list')],
    [['/'], t('keys-filter')],
    [['T'], t('keys-shape')],
    [['K'], t('knows-field')],
    [['Esc'], t('keys-escape')],
    [['?'], t('keys-help')],
  ];
</script>

<Dialog title={t('common-help')} width={660} {onclose}>
  <Primer isWhole />
  <h2>{t('keys-title')}</h2>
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
