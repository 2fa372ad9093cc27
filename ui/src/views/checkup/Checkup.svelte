<!-- What to change in this session and its project, beside what it cost. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { outcome } from '../../lib/terms';
  import type { Target } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import Costs from './Costs.svelte';

  const view = useSession();
  const advice = query(
    'checkup',
    () => ({ session: view.session }),
    () => view.revision,
  );
  const urgencies = $derived({
    high: outcome('bad', '!', t('act now'), t('It is harming the work, or is about to.')),
    medium: outcome('doubt', '▲', t('worth fixing'), t('A change would clearly help.')),
    low: outcome('neutral', 'i', t('tip'), t('Good to know for next time.')),
  });

  function follow(target: Target): void {
    if ('message' in target) app.showMessage(target.message);
    else if ('request' in target) app.go({ tab: 'context', request: target.request });
    else if ('compaction' in target) view.showCompaction(target.compaction);
    else app.go({ page: 'memory', file: target.file });
  }
</script>

<div class="split grow">
  <div class="stack scroll">
    {#each advice.value ?? [] as { urgency, title, detail, tokens: size, remedy, evidence }, at (at)}
      <section class="card stack advice">
        <div class="row">
          <Badge of={urgencies[urgency]} />
          <h2 class="grow breaks">{title}</h2>
          {#if size}<span class="dim figure" data-tip={t('The tokens at stake')}>
              {t('{size} tokens', { size: tokens(size) })}
            </span>{/if}
        </div>
        <p class="breaks">{detail}</p>
        <div class="evidence">
          {#each evidence as { label, target }, at (at)}
            <button class="link small clip" onclick={() => follow(target)}>{label}</button>
          {/each}
        </div>
        <div class="row well">
          <pre class="grow">{remedy}</pre>
          <button class="button" onclick={() => app.copy(remedy)}>{t('Copy')}</button>
        </div>
      </section>
    {:else}
      <Status error={advice.error} empty={advice.value && t('Nothing to improve was found')} />
    {/each}
  </div>
  <Costs />
</div>

<style>
  .split {
    grid-template-columns: 1fr clamp(250px, 30%, 400px);
  }
  .advice {
    gap: 6px;
  }
  .evidence {
    display: grid;
    justify-items: start;
  }
  .evidence button {
    max-width: 100%;
  }
  .well {
    padding-block: 6px;
  }
</style>
