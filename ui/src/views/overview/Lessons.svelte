<!-- What the user said in chat that belongs in a memory file. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { date, dotted } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { keepScroll } from '../../lib/scroll';
  import type { Lesson, SessionSummary } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import type { SavedView } from './saved.svelte';

  const {
    lessons,
    byKey,
    saved,
  }: { lessons: Lesson[]; byKey: Map<string, SessionSummary>; saved: SavedView } = $props();
  const SOURCES = 8;
  const { flipped } = $derived(saved);
  /** A doubtful one starts unticked. */
  const isTicked = ({ text, is_doubtful }: Lesson): boolean => flipped.has(text) === is_doubtful;
  const files = $derived([...new Set(lessons.map(({ file }) => file))]);
  const lines = (all: Lesson[]): string => all.map(({ text }) => `- ${text}\n`).join('');
</script>

{#if lessons.length}
  <p class="dim">
    {t('You said these in chat, and no memory file has them. A new session starts without them.')}
  </p>
  <div class="stack scroll grow" {@attach keepScroll(saved.scrolled, 'lessons')}>
    {#each files as file (file)}
      {const own = $derived(lessons.filter((lesson) => lesson.file === file))}
      {const ticked = $derived(own.filter(isTicked))}
      <section class="card stack">
        <div class="row">
          <h2 class="grow breaks">{file}</h2>
          <button
            class="button primary"
            disabled={!ticked.length}
            onclick={() => app.copy(lines(ticked))}
          >
            {t('Copy {n} {n|line|lines}', { n: ticked.length })}
          </button>
        </div>
        {#each own as lesson (lesson.text)}
          {const { text, is_fact, is_doubtful, sources } = $derived(lesson)}
          <div class="lesson">
            <label class="row">
              <input
                type="checkbox"
                checked={isTicked(lesson)}
                onchange={() => flipped.delete(text) || flipped.add(text)}
              />
              <span class="breaks">{text}</span>
            </label>
            <p class="row wrap small dim">
              {dotted(
                is_fact ? t('fact') : is_doubtful ? t('perhaps only for that task') : t('rule'),
                t('{n} {n|session|sessions}', { n: sources.length }),
              )}
              {#each sources.slice(-SOURCES) as [key, message, time] (key)}
                <button
                  class="link"
                  data-tip={byKey.get(key)?.title}
                  onclick={() =>
                    app.openSession(key, { tab: 'conversation', message, words: text })}
                >
                  {time ? date(time) : t('Undated')}
                </button>
              {/each}
            </p>
          </div>
        {/each}
      </section>
    {/each}
  </div>
{:else}
  <Status empty={t('Nothing to add was found')}>
    {t('Lasting rules and facts that you say in chat show here until a memory file has them.')}
  </Status>
{/if}

<style>
  label {
    align-items: baseline;
  }
  .lesson p {
    gap: 0 10px;
    margin-left: 21px;
  }
</style>
