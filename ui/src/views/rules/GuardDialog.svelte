<!-- Sets a guard, after showing the change, the past calls that it would have stopped, and its limits. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { homePath, when } from '../../lib/format';
  import { t, language } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { Rule, Scope } from '../../lib/types';
  import Changes from '../../parts/Changes.svelte';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';

  interface Props {
    scope: Scope;
    folder: string;
    agent: string;
    rule: Rule | undefined;
    onclose: () => void;
  }
  const { scope, folder, agent, rule, onclose }: Props = $props();
  const target = $state({
    kind: 'command' as const,
    pattern: '',
    ...untrack(() => rule?.proposal),
  });
  let mode = $state<'ask' | 'deny'>('ask');
  const guard = $derived(
    target.pattern.trim()
      ? {
          agent,
          project: folder,
          target: { ...target },
          asks: mode === 'ask',
          reason: rule?.text ?? '',
        }
      : null,
  );
  const change = query('plan_guard', () => guard && { guard, locale: language() });
  const calls = query('try_guard', () => guard && { scope, guard });
  const plan = $derived(guard && !change.error ? change.value : undefined);

  function add(): void {
    if (guard && plan)
      app.change(ask('add_guard', { guard, locale: language(), shown: plan.lines }).then(onclose));
  }
</script>

<Dialog title={t('guard-title')} width={660} {onclose}>
  {#if rule}<p class="breaks"><q>{rule.text}</q></p>{/if}
  <div class="row">
    <select aria-label={t('guard-what')} bind:value={target.kind}>
      <option value="command">{t('guard-command')}</option>
      <option value="edit">{t('guard-edit')}</option>
      <option value="read">{t('guard-read')}</option>
    </select>
    <input
      class="grow"
      type="text"
      aria-label={t('guard-pattern')}
      placeholder={target.kind === 'command' ? 'git push' : 'vendor/**'}
      bind:value={target.pattern}
    />
  </div>
  <div>
    <Choice
      label={t('guard-effect')}
      options={[
        { value: 'ask', name: t('guard-ask') },
        { value: 'deny', name: t('guard-deny') },
      ]}
      bind:value={mode}
    />
  </div>
  {#if guard && change.error}<p class="notice bad breaks" role="alert">{change.error}</p>{/if}
  {#if plan}
    {#if plan.path}<p class="breaks">
        {t('common-change-in')} <code>{homePath(plan.path)}</code>
      </p>{/if}
    <Changes lines={plan.lines} />
    <p class="notice doubt">{plan.limits.join(' ')}</p>
    {#if calls.value}
      <h3>{t('guard-past', { n: calls.value.length })}</h3>
      <div class="scroll calls">
        {#each calls.value as { session, index, time, text }, at (at)}
          <button
            class="choice row"
            onclick={() => app.openSession(session, { tab: 'conversation', message: index })}
          >
            <code class="grow clip">{text}</code>
            {#if time}<span class="dim small figure">{when(time)}</span>{/if}
          </button>
        {/each}
      </div>
    {/if}
  {/if}
  {#snippet actions()}
    <button
      class="button primary"
      disabled={!plan || change.loading || calls.loading}
      onclick={add}
    >
      {t('common-make-change')}
    </button>
  {/snippet}
</Dialog>

<style>
  .calls {
    max-height: 170px;
  }
  .choice {
    width: 100%;
  }
</style>
