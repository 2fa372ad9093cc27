<!-- One compaction: the facts, the note, and one of three views of it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { caveats } from '../../lib/terms';
  import type { Diff, Words as WordDiff } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import { useSession } from '../session/view.svelte';
  import Files from './Files.svelte';
  import Memory from './Memory.svelte';
  import Sentence from './Sentence.svelte';
  import NoteButtons from './note/NoteButtons.svelte';
  import Attempt from '../asking/Attempt.svelte';
  import AskDialog from '../asking/AskDialog.svelte';
  import Words from './words/Words.svelte';
  import { provideReading, Reading } from './words/reading.svelte';

  const { diff, words, index }: { diff: Diff; words: WordDiff; index: number } = $props();
  const view = useSession();
  // A review brings other findings.
  const bookmark = untrack(() => view.saved.bookmark(`${index} ${words.verdict.reviewer?.time}`));
  const reading = provideReading(new Reading(() => ({ diff, words, index }), bookmark));
  const topic = $derived({ review: index });
  let isRunning = $state(false);
  let reviewing = $state(false);

  function step(by: 1 | -1, alarmsOnly = false): void {
    view.saved.diffView = 'words';
    reading.step(by, alarmsOnly);
  }
  shortcuts({ n: () => step(1), p: () => step(-1), a: () => step(1, true) });
</script>

<div class="row head">
  <h2 class="grow"><Sentence of={words.verdict.headline} /></h2>
  <button
    class="button app-only"
    disabled={isRunning}
    data-tip={t('Ask your own model which losses matter. Nothing is sent until you agree.')}
    onclick={() => (reviewing = true)}
  >
    {words.verdict.reviewer ? t('Review again…') : t('Review…')}
  </button>
  <NoteButtons />
</div>
<div class="row head facts">
  <p class="dim grow">
    <Sentence of={words.verdict.detail} onpick={() => step(1, true)} />
    {#each diff.caveats.filter((caveat) => caveat !== 'no-summary' && caveat !== 'estimated') as caveat (caveat)}
      <button class="small figure caveat" data-tip={caveats()[caveat].meaning}>
        ⓘ {caveats()[caveat].name}
      </button>
    {/each}
  </p>
  <Choice
    label={t('Show')}
    options={[
      { value: 'words', name: t('Words') },
      { value: 'files', name: t('Files and output') },
      { value: 'memory', name: t('Memory') },
    ]}
    bind:value={view.saved.diffView}
  />
</div>
<Attempt {topic} bind:isRunning />
{#if reviewing}<AskDialog
    {topic}
    hasAnswer={!!words.verdict.reviewer}
    onclose={() => (reviewing = false)}
  />{/if}
{#if view.saved.diffView === 'words'}
  <Words />
{:else if view.saved.diffView === 'files'}
  <Files {diff} {index} aftermath={words.aftermath} />
{:else}
  <Memory {diff} {index} instructions={words.instructions} />
{/if}

<style>
  h2 {
    font-size: clamp(14px, 1.2vw, 17px);
    line-height: 1.25;
  }
  .facts {
    margin-top: -5px;
  }
  .facts > :global([role='group']) {
    flex: none;
  }
  .caveat {
    margin-left: 6px;
    border-radius: 4px;
    padding: 0 6px;
    background: var(--raised);
  }
</style>
