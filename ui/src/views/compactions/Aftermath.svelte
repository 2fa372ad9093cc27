<!-- Below the findings: what the summary made up, and what had to be done again. -->
<script lang="ts">
  import { sum, tokens } from '../../lib/format';
  import { t } from '../../lib/phrase';
  import type { Findings } from '../../lib/types';
  import Happenings from './Happenings.svelte';

  const { findings }: { findings: Findings } = $props();
  const { read_again, failed_again } = $derived(findings.aftermath);
  const retyped = $derived(
    findings.findings.filter(
      ({ important, by_user, restored }) => important && by_user && restored !== null,
    ),
  );
</script>

{#if findings.unsupported.length}
  <section class="card stack tight">
    <b>{t('In the summary, with no source')}</b>
    {#each findings.unsupported as { text, from_client }, at (at)}
      <p class="breaks">
        {text}
        <span class="dim">
          {from_client
            ? t('This is the client’s own request for a summary, not yours.')
            : t('No message of yours says this.')}
        </span>
      </p>
    {/each}
  </section>
{/if}
{#if read_again.length || failed_again.length || retyped.length}
  <section class="card stack tight">
    <b>{t('Since this compaction')}</b>
    {#if retyped.length}<p>
        {t('{n} of your statements had to be said again.', { n: retyped.length })}
      </p>{/if}
    {#if read_again.length}
      <details>
        <summary>
          {t('{n} {n|file was|files were} read again, for {size} tokens.', {
            n: read_again.length,
            size: tokens(sum(read_again, (read) => read.tokens)),
          })}
        </summary>
        <div class="stack tight"><Happenings all={read_again} /></div>
      </details>
    {/if}
    {#if failed_again.length}
      <details>
        <summary>
          {t('Commands that had failed before failed again {n} {n|time|times}.', {
            n: failed_again.length,
          })}
        </summary>
        <div class="stack tight"><Happenings all={failed_again} /></div>
      </details>
    {/if}
  </section>
{/if}

<style>
  section {
    margin-top: 7px;
    padding-block: 10px;
  }
</style>
