<!-- Adds a rule to a memory file, in the user's own wording, after showing the change. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { homePath } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import type { Addition } from '../../lib/types';
  import Changes from '../../parts/Changes.svelte';
  import Dialog from '../../parts/Dialog.svelte';

  interface Props {
    about: Omit<Addition, 'path' | 'words'>;
    /** The project's own first, and then the user's. */
    files: string[];
    onclose: () => void;
  }
  const { about, files, onclose }: Props = $props();
  let words = $state(untrack(() => about.rule));
  let path = $state(untrack(() => files[0] ?? ''));
  const addition = $derived({ ...about, path, words });
  const change = query('plan_filing', () => ({ addition }));
  const add = (): void =>
    app.change(ask('file_rule', { addition, shown: change.value ?? [] }).then(onclose));
</script>

<Dialog title={t('Add this rule to a file')} width={620} {onclose}>
  <label class="stack tight">
    {t('Word it so that it makes sense in a new session.')}
    <textarea class="well" rows="3" bind:value={words}></textarea>
  </label>
  <select aria-label={t('File')} bind:value={path}>
    {#each files as file, at (at)}
      <option value={file}>{at === 1 ? `${t('All projects')} · ` : ''}{homePath(file)}</option>
    {/each}
  </select>
  {#if change.error}<p class="notice bad breaks" role="alert">{change.error}</p>
  {:else if change.value}<Changes lines={change.value} />{/if}
  <p class="dim">
    {t(
      'A copy of the old file is kept, and you can take the line out again from the list of rules.',
    )}
  </p>
  {#snippet actions()}
    <button
      class="button primary"
      disabled={!change.value || !!change.error || change.loading}
      onclick={add}
    >
      {t('Make this change')}
    </button>
  {/snippet}
</Dialog>
