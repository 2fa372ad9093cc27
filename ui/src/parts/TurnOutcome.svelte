<!-- What came of one of the user's messages. -->
<script lang="ts">
  import { t } from '../lib/words';
  import { ofTurn } from '../lib/terms';
  import type { Turn } from '../lib/types';

  /** `onshow` leads to a call or a message in the conversation. */
  const { turn, onshow }: { turn: Turn; onshow?: (index: number) => void } = $props();
  const { files, actions, reply } = $derived(turn.outcome);
  const { tone, symbol, name, meaning } = $derived(ofTurn(turn.state));
  const NAMED = 3;
  const names = $derived([...new Set(files.map((path) => path.split(/[\\/]/).at(-1)))]);
  const ran = $derived([...new Map(actions.map((action) => [action.command, action])).values()]);
  const more = (all: unknown[]): string =>
    all.length > NAMED ? t('common-more-after-list', { n: all.length - NAMED }) : '';
</script>

<p class="outcome dim small breaks">
  <b class="inked {tone}" data-tip={meaning}><span aria-hidden="true">{symbol}</span> {name}</b>
  {#if files.length}
    <span data-tip={files.join('\n')}>
      {t('turn-edited', { files: `${names.slice(-NAMED).join(', ')} ${more(names)}`.trim() })}
    </span>
  {/if}
  {#if ran.length}
    <span>
      {t('turn-ran-these')}
      {#each ran.slice(-NAMED) as { index, command } (command)}
        <button class="action" disabled={!onshow} onclick={() => onshow?.(index)}>{command}</button>
      {/each}
      {more(ran)}
    </span>
  {/if}
  {#if reply}<span>{t('turn-reply', { reply })}</span>{/if}
  {#if turn.next}<span>{t('turn-next', { text: turn.next.opening })}</span>{/if}
</p>

<style>
  .outcome {
    margin-top: 5px;
    border-top: 1px solid var(--line);
    padding-top: 4px;
  }
  .outcome > * {
    margin-right: 4px;
  }
  button.action {
    margin-right: 4px;
    border-radius: 4px;
    padding: 0 4px;
    background: var(--raised);
    color: var(--text);
    font: 11px/1.5 var(--mono);
    opacity: 1;
  }
</style>
