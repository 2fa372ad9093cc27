<!-- One memory file: why it loads, whether it survives, and what of it the model gets. -->
<script lang="ts">
  import { ofLoads } from '../../lib/terms';
  import { homePath, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { Drift, MemoryFile, Survey } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Changes from '../../parts/Changes.svelte';

  const {
    survey,
    file,
    drift,
    stamp,
  }: { survey: Survey; file: MemoryFile; stamp: string | undefined; drift: Drift | undefined } =
    $props();
  const MOST_SECTIONS = 8;
  const parts = query('memory_text', () => ({ survey, path: file.path }), { also: () => stamp });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<aside class="card stack scroll" tabindex="0">
  <div class="stack tight">
    <h2 class="breaks">{file.label}</h2>
    <p class="dim small breaks">{homePath(file.path)}</p>
  </div>
  <p class="breaks"><Badge of={ofLoads(file.loads)} /> {file.reason}</p>
  {#if file.loads !== 'never'}
    <div class="stack tight">
      <h3>{t('memory-after-compaction')}</h3>
      <p>
        {file.returns ? t('memory-returns') : t('memory-does-not-return')}
      </p>
    </div>
  {/if}
  {#each file.problems.filter((problem) => problem !== file.reason) as problem, at (at)}
    <p class="notice doubt">{problem}</p>
  {/each}
  {#if drift?.stale}
    <p class="notice bad">
      {t('memory-stale')}
    </p>
  {/if}
  {#if drift?.lines.length}
    <div class="stack tight">
      <h3>{t('memory-changed')}</h3>
      <Changes lines={drift.lines} />
    </div>
  {:else if drift?.recorded}
    <p class="dim">{t('memory-unchanged')}</p>
  {/if}
  {#if file.sections.length}
    <div class="stack tight">
      <h3>{t('memory-sections')}</h3>
      {#each file.sections
        .toSorted((a, b) => b[1] - a[1])
        .slice(0, MOST_SECTIONS) as [title, size], at (at)}
        {const share = $derived(Math.round((size / (file.tokens || 1)) * 100))}
        <p class="row section" style:--share="{share}%">
          <span class="grow clip">{title || t('memory-before-headings')}</span>
          <span class="dim figure">{tokens(size)} · {share}%</span>
        </p>
      {/each}
    </div>
  {/if}
  {#if parts.value?.length}
    <div class="stack tight">
      <h3>
        {parts.value.every(([sent]) => sent) ? t('context-content') : t('memory-content-partly')}
      </h3>
      <pre class="well">{#each parts.value as [sent, text], at (at)}<span class={{ unsent: !sent }}
            >{text}</span
          >{/each}</pre>
    </div>
  {/if}
</aside>

<style>
  .section {
    border-radius: 4px;
    padding: 1px 6px;
    background: linear-gradient(to right, var(--raised) var(--share), transparent 0);
  }
  .unsent {
    background: var(--raised);
    color: var(--dim);
    font-style: italic;
  }
</style>
