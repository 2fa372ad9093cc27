<!-- All that the note could hold, each with a tick. -->
<script lang="ts">
  import { t } from '../../../lib/phrase';
  import type { Entry } from '../../../lib/types';

  interface Props {
    entries: Entry[];
    unticked: string[];
    /** A tick would overwrite the user's edits. */
    disabled: boolean;
  }
  let { entries, unticked = $bindable(), disabled }: Props = $props();

  function tick(id: string, on: boolean): void {
    unticked = on ? unticked.filter((other) => other !== id) : [...unticked, id];
  }
</script>

<fieldset class="stack tight" {disabled}>
  <div class="row">
    <button class="button" onclick={() => (unticked = [])}>{t('Select all')}</button>
    <button class="button" onclick={() => (unticked = entries.map(({ id }) => id))}>
      {t('Select none')}
    </button>
  </div>
  <div class="scroll grow">
    {#each entries as { id, about, text, left_out }, at (at)}
      <label class="choice row entry">
        <input type="checkbox" bind:checked={() => !unticked.includes(id), (on) => tick(id, on)} />
        <span class="stack tight">
          <span class="dim small">{about}</span>
          <span class="breaks">{text}</span>
          {#if left_out}
            <span class="doubt inked small">
              {t('{n} {n|sentence is|sentences are} left out for length.', { n: left_out })}
            </span>
          {/if}
        </span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset {
    width: 38%;
    margin: 0;
    border: 0;
    padding: 0;
  }
  label {
    align-items: start;
  }
  input {
    margin-top: 2px;
  }
  label .stack {
    gap: 0;
  }
</style>
