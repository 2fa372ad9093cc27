<!-- A project's guards, and the user's own rules in the clients' settings. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { dotted, homePath } from '../../lib/format';
  import { t } from '../../lib/words';
  import type { GuardList, ListedGuard } from '../../lib/types';
  import Changes from '../../parts/Changes.svelte';
  import Dialog from '../../parts/Dialog.svelte';

  const { guards, folder, onnew }: { guards: GuardList; folder: string; onnew: () => void } =
    $props();
  let removing = $state<ListedGuard>();
  const onclose = (): undefined => (removing = undefined);
  const effect = (asks: boolean): string => (asks ? t('guard-asks') : t('guard-refuses'));
  const pattern = ({ rule, guard }: ListedGuard): string => rule ?? guard.target.pattern;
</script>

<div class="row head">
  <h2 class="grow">{t('guard-list')}</h2>
  <button class="button" onclick={onnew}>{t('guard-new')}</button>
</div>
<div>
  {#each guards.guards as one (one.id)}
    <div class="row guard">
      <code>{pattern(one)}</code>
      <span class="dim grow clip">
        {dotted(effect(one.guard.asks), app.agents[one.guard.agent], one.guard.reason)}
      </span>
      {#if !one.is_in_force}<span class="bad inked">✕ {t('guard-not-working')}</span>{/if}
      <button class="link" onclick={() => (removing = one)}>{t('guard-remove')}</button>
    </div>
  {/each}
  {#each guards.others as { asks, text: rule, file }, at (at)}
    <div class="row guard">
      <code>{rule}</code>
      <span class="dim grow clip">
        {dotted(effect(asks), t('guard-own', { file: homePath(file) }))}
      </span>
    </div>
  {/each}
  {#if !guards.guards.length && !guards.others.length}
    <p class="dim">{t('guard-about')}</p>
  {/if}
</div>
{#if removing}
  {const { id } = $derived(removing)}
  <Dialog title={t('guard-remove-title')} {onclose}>
    <Changes lines={[`- ${pattern(removing)}`]} />
    {#snippet actions()}
      <button
        class="button primary"
        onclick={() => app.change(ask('remove_guard', { project: folder, id }).then(onclose))}
      >
        {t('common-remove')}
      </button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .head {
    margin-top: 14px;
  }
  .guard {
    border-top: 1px solid var(--line);
    padding: 6px 0;
  }
</style>
