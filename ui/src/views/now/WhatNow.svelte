<!-- Going on, compacting now and starting afresh side by side, and what still applies. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t, language } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import Status from '../../parts/Status.svelte';
  import Brief from '../asking/Brief.svelte';
  import NoteDialog from '../compactions/note/NoteDialog.svelte';
  import LimitsDialog from './LimitsDialog.svelte';
  import { useSession } from '../../state/session.svelte';

  const view = useSession();
  const asked = query('what_now', () => ({ session: view.session, locale: language() }));
  let dialog = $state<'handover' | 'limits'>();
  const onclose = (): undefined => (dialog = undefined);
</script>

{#if asked.value}
  {const now = $derived(asked.value)}
  <section class="stack scroll grow now" aria-label={t('now-title')}>
    <div class="card stack">
      <div class="row top">
        <h2 class="grow headline">{now.fullness} {now.outlook}</h2>
        <button class="link small figure" onclick={() => (dialog = 'limits')}>
          {t('now-limits')}
        </button>
      </div>
      <p class="dim">{now.moment}</p>
      <div class="choices">
        {#each now.choices as { way, name, lines } (way)}
          {const suggested = $derived(way === now.suggested)}
          <article class={['sheet stack tight', { suggested }]}>
            <div class="row">
              <h2>{name}</h2>
              {#if suggested}<span class="notice good small">✓ {t('now-suggested')}</span>{/if}
            </div>
            {#each lines as line (line)}<p class="dim">{line}</p>{/each}
            <span class="grow"></span>
            {#if way === 'compact'}
              <details class="small dim">
                <summary>{t('now-read-command')}</summary>
                <p class="breaks">{now.compact_command}</p>
              </details>
              <button
                class={['button', { primary: suggested }]}
                onclick={() => app.copy(now.compact_command, t('common-copied-paste'))}
              >
                {t('now-copy-command', { command: now.compact_command.split(' ')[0] ?? '' })}
              </button>
            {:else if way === 'afresh'}
              <p class="small dim">
                {t('now-afresh-steps', {
                  command: now.clear_command,
                })}
              </p>
              <button
                class={['button', { primary: suggested }]}
                onclick={() => (dialog = 'handover')}
              >
                {t('now-handover')}
              </button>
            {/if}
          </article>
        {/each}
      </div>
      {#if now.choices[0].dollars_each !== null}
        <p class="dim small">
          {t('now-prices')}
        </p>
      {/if}
    </div>
    <div class="card stack"><Brief before={view.compactions.length} /></div>
  </section>
{:else}
  <Status error={asked.error} />
{/if}
{#if dialog === 'handover'}<NoteDialog first="handover" {onclose} />
{:else if dialog === 'limits'}<LimitsDialog limits={view.timeline.limits} {onclose} />{/if}

<style>
  .headline {
    font-size: clamp(15px, 1.35vw, 19px);
  }
  .top {
    align-items: baseline;
  }
  .choices {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 12px;
  }
  article {
    padding: 11px 13px 13px;
    background: var(--page);
  }
  .suggested {
    border-color: var(--accent);
  }
  .notice {
    padding: 0 8px;
  }
  .button {
    align-self: start;
    margin-top: 4px;
  }
</style>
