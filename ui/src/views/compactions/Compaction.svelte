<!-- One compaction: its verdict, and one of the views of it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { term } from '../../lib/terms';
  import type { Diff, Words as WordDiff } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import { useSession } from '../../state/session.svelte';
  import Files from './Files.svelte';
  import Memory from './Memory.svelte';
  import Followed from './Followed.svelte';
  import Verdict from './verdict/Verdict.svelte';
  import Words from './words/Words.svelte';
  import { provideReading, Reading } from './words/reading.svelte';

  const { diff, words, index }: { diff: Diff; words: WordDiff; index: number } = $props();
  const view = useSession();
  // A review brings other findings.
  const bookmark = untrack(() => view.saved.bookmark(`${index} ${words.verdict.reviewer?.time}`));
  const reading = provideReading(new Reading(() => ({ diff, words, index }), bookmark));
  const isWide = new MediaQuery('min-width: 1200px');
  const shown = $derived(
    isWide.current && view.saved.diffView === 'followed' ? 'words' : view.saved.diffView,
  );

  function step(by: 1 | -1, alarmsOnly = false): void {
    view.saved.diffView = 'words';
    reading.step(by, alarmsOnly);
  }
  shortcuts({ n: () => step(1), p: () => step(-1), a: () => step(1, true) });
</script>

<Verdict onshow={() => step(1, true)} />
<div class="row counts">
  <p class="dim grow">
    {words.verdict.counts}
    {#each diff.caveats.filter((caveat) => caveat !== 'no-summary' && caveat !== 'estimated') as caveat (caveat)}
      <button class="small figure caveat" data-tip={term(`caveat-${caveat}`).meaning}>
        {term(`caveat-${caveat}`).name}
      </button>
    {/each}
  </p>
  <Choice
    label={t('common-show')}
    options={[
      { value: 'words', name: t('compaction-view-words') },
      ...(isWide.current ? [] : [{ value: 'followed' as const, name: t('followed-title') }]),
      { value: 'files', name: t('compaction-view-files') },
      { value: 'memory', name: t('compaction-view-memory') },
    ]}
    bind:value={() => shown, (value) => (view.saved.diffView = value)}
  />
</div>
{#if shown === 'words'}
  <div class={['grow columns', { wide: isWide.current }]}>
    <Words />
    {#if isWide.current}
      <div class="stack third">
        <p class="clip"><b>{t('followed-title')}</b></p>
        <Followed />
      </div>
    {/if}
  </div>
{:else if shown === 'followed'}
  <Followed />
{:else if shown === 'files'}
  <Files {diff} {index} />
{:else}
  <Memory {diff} {index} instructions={words.instructions} />
{/if}

<style>
  .columns {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    gap: 10px;
  }
  .wide {
    grid-template-columns: minmax(0, 1fr) 22%;
  }
  .third {
    gap: 4px;
    margin-top: -4px;
  }
  .counts > :global([role='group']) {
    flex: none;
  }
  .caveat {
    margin-left: 6px;
    border-radius: 4px;
    padding: 0 6px;
    background: var(--raised);
  }
</style>
