<!-- Adds a rule to a memory file, in the user's own wording, after showing the change. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { homePath } from '../../lib/format';
  import { t } from '../../lib/words';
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

<Dialog title={t('rules-file-title')} width={620} {onclose}>
  <label class="stack tight">
    {t('rules-file-wording')}
    <textarea class="well" rows="3" bind:value={words}></textarea>
  </label>
  <label class="stack tight">
    {t('rules-file-label')}
    <select bind:value={path}>
      {#each files as file, at (at)}
        <option value={file}>
          {at === 1 ? `${t('common-all-projects')} · ` : ''}{homePath(file)}
        </option>
      {/each}
    </select>
  </label>
  {#if change.error}<p class="notice bad breaks" role="alert">{change.error}</p>
  {:else if change.value}<Changes lines={change.value} />{/if}
  <p class="dim">
    {t('rules-file-undo')}
  </p>
  {#snippet actions()}
    <button
      class="button primary"
      disabled={!change.value || !!change.error || change.loading}
      onclick={add}
    >
      {t('common-make-change')}
    </button>
  {/snippet}
</Dialog>
