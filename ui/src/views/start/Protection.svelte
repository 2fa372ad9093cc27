<!-- Offers protection for each agent on this machine that has none. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { query } from '../../lib/query.svelte';
  import type { Installed } from '../../lib/types';
  import { t } from '../../lib/words';
  import Dialog from '../../parts/Dialog.svelte';
  import HookChange from '../settings/HookChange.svelte';

  const installed = query('installed', () => ({ project: null }));
  const hooks = $derived(installed.value?.filter(({ part }) => part === 'hook') ?? []);
  const without = $derived(hooks.filter(({ works }) => !works));
  const covered = $derived(hooks.filter(({ works }) => works));
  let chosen = $state<Installed>();

  function finish(outcome = ''): void {
    chosen = undefined;
    if (outcome) app.tell(outcome, 'doubt');
  }
</script>

{#if hooks.length}
  <section class="card stack">
    {#if without.length}
      <h2>{t('start-protection')}</h2>
      <p class="dim">{t('start-protection-about')}</p>
      <div class="row wrap">
        {#each without as one, at (one.agent)}
          <button
            class={['button', { primary: at === 0 && !covered.length }]}
            onclick={() => (chosen = one)}
          >
            {t('start-protect', { agent: one.agent_name })}
          </button>
        {/each}
      </div>
    {/if}
    {#if covered.length}
      <p>
        <span class="good inked" aria-hidden="true">✓</span>
        {t('start-protected', { agents: covered.map((one) => one.agent_name).join(', ') })}
      </p>
      {#each covered as { agent, agent_name, next_step } (agent)}
        {#if next_step}<p class="dim small">
            {next_step.includes(agent_name) ? next_step : `${agent_name}: ${next_step}`}
          </p>{/if}
      {/each}
    {/if}
  </section>
{/if}
{#if chosen}
  <Dialog
    title={t('start-protect-title', { agent: chosen.agent_name })}
    width={620}
    onclose={() => finish()}
  >
    <p class="dim">{t('protection-about')}</p>
    <HookChange
      agent={chosen.agent}
      install
      folder={undefined}
      where="user"
      ondone={finish}
      isInDialog
    />
  </Dialog>
{/if}
