<!-- "Does it still know…": looks for a phrase in the present window, or in one that the user picks. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dotted } from '../../lib/format';
  import { shortcuts } from '../../lib/keys.svelte';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { type Tone } from '../../lib/terms';
  import type { Moment, Presence } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Excerpt from '../../parts/Excerpt.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';

  const TONES: Record<Presence, Tone> = {
    held: 'good',
    reworded: 'good',
    'named-only': 'doubt',
    unsure: 'neutral',
    later: 'neutral',
    contradicted: 'bad',
    left: 'bad',
    never: 'bad',
  };
  const view = useSession();
  let phrase = $state('');
  let input = $state<HTMLInputElement>();
  let picked = $state('now');
  const moments = $derived(
    [
      { value: 'now', name: t('knows-now'), moment: 'now' },
      view.request < view.count - 1 && {
        value: 'request',
        name: t('common-request', { n: view.request + 1 }),
        moment: view.moment,
      },
      view.compaction >= 0 && {
        value: 'before',
        name: t('knows-before', { n: view.compaction + 1 }),
        moment: { before: view.compaction },
      },
    ].filter(Boolean) as { value: string; name: string; moment: Moment }[],
  );
  const chosen = $derived(moments.find(({ value }) => value === picked) ?? moments[0]);
  const answer = query('knows', () =>
    phrase.trim().length > 1
      ? { session: view.session, moment: chosen?.moment ?? 'now', phrase }
      : null,
  );
  let open = $state(true);
  const noteFocus = ({ target }: Event): boolean =>
    (open = !!input?.parentElement?.contains(target as Node));
  shortcuts({ k: () => input?.focus() });
</script>

<svelte:document onpointerdown={noteFocus} onfocusin={noteFocus} />

<div class="knows app-only">
  <input
    type="search"
    placeholder={t('knows-field')}
    aria-label={t('knows-field')}
    data-tip={t('knows-tip')}
    bind:value={phrase}
    bind:this={input}
    oninput={noteFocus}
    onkeydown={({ key }) => key === 'Escape' && (phrase = '')}
  />
  {#if open && phrase.trim().length > 1}
    <div class="card stack scroll answer" role="status">
      {#if answer.value}
        {#if moments.length > 1}
          <Choice
            label={t('common-when')}
            options={moments}
            bind:value={() => chosen?.value ?? 'now', (value) => (picked = value)}
          />
        {/if}
        <p class="notice {TONES[answer.value.presence]}"><b>{answer.value.sentence}</b></p>
        {#each answer.value.sightings as { index, category, label, held, text }, at (at)}
          <button
            class="choice stack tight"
            onclick={() =>
              index !== null && app.showMessage(index, text.find(([mark]) => mark === 'said')?.[1])}
          >
            <span class="small dim clip">
              {dotted(
                held ? t('knows-in-context') : t('conversation-left'),
                t(`category-${category}`),
                !['summary', 'user', 'reply'].includes(category) && label,
              )}
            </span>
            <Excerpt parts={text} />
          </button>
        {/each}
        {#if answer.value.more}<p class="dim small">
            {t('common-more', { n: answer.value.more })}
          </p>{/if}
      {:else}
        <Status error={answer.error} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .knows {
    position: relative;
    margin: 0 0 3px auto;
  }
  input {
    width: clamp(200px, 19vw, 260px);
  }
  .answer {
    position: absolute;
    z-index: 6;
    top: calc(100% + 6px);
    right: 0;
    gap: 6px;
    width: 440px;
    max-height: 52vh;
    box-shadow: var(--shadow);
  }
  .choice {
    align-items: stretch;
  }
</style>
