<!-- Why the window filled and what to change, beside what the session cost. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t, language } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { keepScroll } from '../../lib/scroll';
  import { ofConclusion } from '../../lib/terms';
  import type { Advice, Target } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
  import Costs from './Costs.svelte';
  import Finding from './Finding.svelte';
  import Filling from './Filling.svelte';

  const view = useSession();
  const asked = query('checkup', () => ({ session: view.session, locale: language() }));
  /** These are facts with nothing to do about them, so they belong to the story. */
  const isRemark = ({ kind, urgency }: Advice): boolean =>
    kind === 'mid-task' || kind === 'cache-rebuilt' || (kind === 'filling' && urgency === 'low');
  const findings = $derived(asked.value?.findings.filter((advice) => !isRemark(advice)) ?? []);
  const small = $derived(findings.filter(({ urgency }) => urgency === 'low'));

  function follow(target: Target): void {
    if ('message' in target) app.showMessage(target.message);
    else if ('request' in target) app.go({ tab: 'context', request: target.request });
    else if ('compaction' in target) view.showCompaction(target.compaction);
    else app.go({ page: 'memory', file: target.file });
  }
</script>

<div class="split grow">
  {#if asked.value}
    {const { stretches, otherwise } = $derived(asked.value)}
    <div class="stack scroll checkup" {@attach keepScroll(view.saved.scrolled, 'checkup')}>
      {#if asked.value.is_open && !app.place.parents.length}
        <div class="row card">
          <span class="grow">{t('checkup-what-now')}</span><button
            class="button"
            onclick={() => app.go({ tab: 'now' })}
          >
            {t('now-title')}
          </button>
        </div>
      {/if}
      {#if asked.value.verdicts.length}
        <section class="card stack tight">
          <h2>{t('session-tab-compactions')}</h2>
          {#each asked.value.verdicts as { conclusion, headline }, at (at)}
            {const { tone, symbol } = $derived(ofConclusion(conclusion))}
            <p>
              <button class="link" onclick={() => view.showCompaction(at)}>
                {t('common-compaction', { n: at + 1 })}:
              </button>
              <span class={[tone, { inked: tone !== 'neutral' }]}>
                {tone !== 'neutral' ? symbol : ''}
                {headline}
              </span>
            </p>
          {/each}
        </section>
      {/if}
      {#if stretches.length}<Filling {stretches}>
          {#each asked.value.findings.filter(isRemark) as advice (advice.kind)}<Finding
              {advice}
              onfollow={follow}
            />{/each}
        </Filling>{/if}
      {#each findings.filter(({ urgency }) => urgency !== 'low') as advice, at (at)}
        <Finding {advice} onfollow={follow} />
      {/each}
      {#if otherwise?.length}
        <section class="card stack tight">
          <h2>{t('otherwise-title')}</h2>
          <ul>
            {#each otherwise as { label, target } (label)}
              <li>
                {label}
                <button class="link" onclick={() => follow(target)}>{t('common-show')}</button>
              </li>
            {/each}
          </ul>
        </section>
      {/if}
      {#if small.length}
        <section class="card stack tight">
          <h2>{t('checkup-small')}</h2>
          {#each small as advice, at (at)}<Finding {advice} onfollow={follow} />{/each}
        </section>
      {:else if !findings.length}
        <p class="dim">{t('checkup-nothing')}</p>
      {/if}
    </div>
  {:else}
    <Status error={asked.error} />
  {/if}
  <Costs />
</div>

<style>
  .split {
    grid-template-columns: 1fr clamp(230px, 26%, 380px);
  }
  ul {
    padding-left: 18px;
  }
</style>
