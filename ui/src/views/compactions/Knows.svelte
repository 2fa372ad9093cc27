<!-- "Does it still know…": looks for a phrase in the window of the chosen request. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dotted } from '../../lib/format';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { categories, type Tone } from '../../lib/terms';
  import type { Presence } from '../../lib/types';
  import Excerpt from '../../parts/Excerpt.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';

  const TONES: Record<Presence, Tone> = {
    held: 'good',
    reworded: 'good',
    'named-only': 'doubt',
    unsure: 'neutral',
    later: 'neutral',
    left: 'bad',
    never: 'bad',
  };
  const view = useSession();
  let phrase = $state('');
  let input = $state<HTMLInputElement>();
  const latest = $derived(app.place.request === null);
  const answer = query(
    'knows',
    () =>
      phrase.trim().length > 1
        ? { session: view.session, moment: latest ? 'now' : view.moment, phrase }
        : null,
    () => view.revision,
  );
  shortcuts({ k: () => input?.focus() });
</script>

<div class="knows app-only">
  <input
    type="search"
    placeholder={t('Does it still know…')}
    aria-label={t('Does it still know…')}
    bind:value={phrase}
    bind:this={input}
    onkeydown={({ key }) => key === 'Escape' && (phrase = '')}
  />
  {#if phrase.trim().length > 1}
    <div class="card stack scroll answer" role="status">
      {#if answer.value}
        <h3>
          {latest
            ? t('In the window as it is now')
            : t('In the window of request {n}', { n: view.request + 1 })}
        </h3>
        <p class="notice {TONES[answer.value.presence]}"><b>{answer.value.sentence}</b></p>
        {#each answer.value.sightings as { index, category, label, held, text }, at (at)}
          <button
            class="choice stack tight"
            onclick={() => index !== null && app.showMessage(index)}
          >
            <span class="small dim clip">
              {dotted(
                held ? t('in the window') : t('out of context'),
                categories()[category],
                !['summary', 'user', 'reply'].includes(category) && label,
              )}
            </span>
            <Excerpt parts={text} match />
          </button>
        {/each}
      {:else}
        <Status error={answer.error} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .knows {
    position: relative;
  }
  input {
    width: clamp(150px, 15vw, 260px);
  }
  .answer {
    position: absolute;
    z-index: 6;
    top: calc(100% + 6px);
    left: 50%;
    gap: 6px;
    width: 440px;
    max-height: 52vh;
    translate: -50%;
    box-shadow: var(--shadow);
  }
  .choice {
    align-items: stretch;
  }
</style>
