<!-- The further words that the user hides in a report. -->
<script lang="ts">
  import { t } from '../../lib/words';

  let { words = $bindable(), onadd }: { words: string[]; onadd: (word: string) => void } = $props();
  let typed = $state('');

  function add(): void {
    if (typed.trim()) onadd(typed.trim());
    typed = '';
  }

  function press(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing) return;
    // The dialog would save.
    event.stopPropagation();
    add();
  }
</script>

<div class="row wrap">
  <input
    aria-label={t('export-hide-word')}
    placeholder={t('export-hide-word')}
    bind:value={typed}
    onkeydown={press}
    onblur={add}
  />
  {#each words as word (word)}
    <button
      class="button"
      data-tip={t('export-show-word')}
      onclick={() => (words = words.filter((other) => other !== word))}
    >
      {word} ✕
    </button>
  {/each}
</div>
