<!-- The box under a line of the diff. With a title it is an alarm, until that is put back or dismissed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { t } from '../../../lib/words';
  import { useSession } from '../../../state/session.svelte';

  interface Props {
    title: string | undefined;
    /** The words under which a dismissal is stored. */
    text: string;
    back: boolean;
    dismissed: boolean;
    dismissable?: boolean;
    children: Snippet;
    actions?: Snippet;
  }
  const { title, text, back, dismissed, dismissable = true, children, actions }: Props = $props();
  const { session } = useSession();
  const open = $derived(!!title && !back && !dismissed);
</script>

<span class={['remark breaks', open ? 'alarm bad' : 'neutral']}>
  {#if dismissed}<b>{t('loss-dismissed')}</b>{:else if back}<b class="good inked">
      ↩ {t('loss-back')}
    </b>{:else if title}<b>{title}</b>{/if}
  {@render children()}
  <span class="actions small app-only">
    {#if dismissable && (dismissed || !back)}
      <button
        class="link"
        data-tip={dismissed ? undefined : t('loss-dismiss-tip')}
        onclick={() => app.change(ask('dismiss', { session, texts: [text], on: !dismissed }))}
      >
        {dismissed ? t('common-undo') : t('loss-dismiss')}
      </button>
    {/if}
    {@render actions?.()}
  </span>
</span>

<style>
  .remark {
    display: block;
    margin: 5px 0 3px;
    border-left: 3px solid var(--hue);
    border-radius: 0 5px 5px 0;
    padding: 4px 9px;
    background: color-mix(in srgb, var(--fill) 45%, var(--page));
    font: 12.5px/1.5 var(--sans);
    white-space: normal;
  }
  .actions {
    display: inline-flex;
    margin-left: 6px;
    flex-wrap: wrap;
    gap: 0 12px;
  }
</style>
