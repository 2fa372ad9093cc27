<!-- A project's rules: where each lives, what became of it, and how to make it last. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { when } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { Rule, Scope } from '../../lib/types';
  import Progress from '../../parts/Progress.svelte';
  import Status from '../../parts/Status.svelte';
  import AskDialog from '../asking/AskDialog.svelte';
  import Attempt from '../asking/Attempt.svelte';
  import FileDialog from './FileDialog.svelte';
  import GuardDialog from './GuardDialog.svelte';
  import Guards from './Guards.svelte';
  import Quoted from './Quoted.svelte';
  import RuleRow from './RuleRow.svelte';

  interface Props {
    scope: Scope;
    /** The folder as its sessions record it. */
    project: string;
    /** Where it is now, if it is there. */
    folder: string | undefined;
    agent: string;
  }
  let { scope, project, folder, agent = $bindable() }: Props = $props();
  const asked = query('rules', () => (agent ? { scope, project, agent } : null));
  const topic = { rules: null };
  let isRunning = $state(false);
  let dialog = $state<
    { kind: 'ask' } | { kind: 'file'; rule: Rule } | { kind: 'guard'; rule?: Rule }
  >();
  let typed = $state('');
  const onclose = (): undefined => (dialog = undefined);

  function add(event: Event): void {
    event.preventDefault();
    app.change(ask('keep_rule', { project, text: typed, on: true }).then(() => (typed = '')));
  }
</script>

{#snippet table(rules: Rule[], file: string | undefined)}
  <div>
    {#each rules as rule (rule.text)}
      <RuleRow
        {rule}
        {project}
        {file}
        onfile={() => (dialog = { kind: 'file', rule })}
        onguard={() => (dialog = { kind: 'guard', rule })}
      />
    {/each}
  </div>
{/snippet}

<header class="row">
  <h1 class="grow">{t('rules-title')}</h1>
  <label class="row">
    <span class="dim">{t('common-agent')}</span><select bind:value={agent}>
      {#each Object.entries(app.agents) as [id, name] (id)}<option value={id}>{name}</option>{/each}
    </select>
  </label>
  <button
    class="button primary"
    disabled={!asked.value?.newest || isRunning}
    onclick={() => (dialog = { kind: 'ask' })}
  >
    {t('rules-find')}
  </button>
</header>
<p class="dim">
  {t('rules-about')}
</p>
{#if asked.value}
  {const { rules, conflicts, guards, newest, files } = $derived(asked.value)}
  {const sure = $derived(rules.filter((rule) => !rule.is_suggestion))}
  {const suggested = $derived(rules.filter((rule) => rule.is_suggestion))}
  {#if newest}<Attempt session={newest} {topic} bind:isRunning />{/if}
  {#if asked.value.asked !== null}<p class="dim small" role="status">
      {t('rules-asked', { time: when(asked.value.asked) })}
    </p>{/if}
  <div class="stack scroll grow">
    {#each conflicts as lines, at (at)}
      <div class="notice bad stack tight">
        <b>{t('rules-conflict')}</b>
        {#each lines as line, side (side)}<Quoted {line} />{/each}
      </div>
    {/each}
    {#if sure.length}{@render table(sure, files[0])}{:else}
      <p>{t('rules-none')}</p>
    {/if}
    <form class="row" onsubmit={add}>
      <input
        class="grow"
        type="text"
        aria-label={t('rules-write')}
        placeholder={t('rules-write')}
        bind:value={typed}
      />
      <button class="button" disabled={!typed.trim()}>{t('rules-add')}</button>
    </form>
    {#if folder}<Guards {guards} {folder} onnew={() => (dialog = { kind: 'guard' })} />{/if}
    {#if suggested.length}
      <h2>{t('rules-suggestions')}</h2>
      <p class="dim">
        {t('rules-suggestions-about')}
      </p>
      {@render table(suggested, files[0])}
    {/if}
  </div>
  {#if dialog?.kind === 'ask' && newest}
    <AskDialog session={newest} {topic} hasAnswer={asked.value.asked !== null} {onclose} />
  {:else if dialog?.kind === 'file'}
    <FileDialog about={{ scope, project, agent, rule: dialog.rule.text }} {files} {onclose} />
  {:else if dialog?.kind === 'guard' && folder}
    <GuardDialog {scope} {folder} {agent} rule={dialog.rule} {onclose} />
  {/if}
{:else}
  <Status error={asked.error}><Progress /></Status>
{/if}

<style>
  h2 {
    margin-top: 14px;
  }
</style>
