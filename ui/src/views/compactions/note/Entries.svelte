<!-- All that the note could hold, with a tick for each sentence. An untick is stored as a dismissal. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { t } from '../../../lib/words';
  import type { NoteEntry } from '../../../lib/types';
  import TurnOutcome from '../../../parts/TurnOutcome.svelte';
  import { useSession } from '../../../state/session.svelte';

  const { entries }: { entries: NoteEntry[] } = $props();
  const { session } = useSession();
  const all = $derived(entries.flatMap(({ sentences }) => sentences.map(({ text }) => text)));
  const tick = (texts: string[], on: boolean): void =>
    app.change(ask('dismiss', { session, texts, on: !on }));
</script>

<div class="stack tight entries">
  <div class="row">
    <button class="button" onclick={() => tick(all, true)}>{t('notes-all')}</button>
    <button class="button" onclick={() => tick(all, false)}>{t('notes-none')}</button>
  </div>
  <div class="stack scroll grow">
    {#each entries as { about, turn, sentences }, at (at)}
      <section>
        <h3>{about}</h3>
        {#each sentences as { text, dismissed, quoted }, at (at)}
          <label class="choice row">
            <input type="checkbox" bind:checked={() => !dismissed, (on) => tick([text], on)} />
            <span class={['breaks', { dim: !quoted }]}>
              {text}
              {#if !quoted && !dismissed}<i class="small">{t('notes-too-long')}</i>{/if}
            </span>
          </label>
        {/each}
        {#if turn}<TurnOutcome {turn} />{/if}
      </section>
    {/each}
  </div>
</div>

<style>
  .entries {
    width: 38%;
    gap: 10px;
  }
  section {
    padding-right: 6px;
  }
  label {
    align-items: start;
    padding: 3px 4px;
  }
  input {
    margin-top: 2px;
  }
</style>
