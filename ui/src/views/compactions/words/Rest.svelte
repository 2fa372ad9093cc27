<!-- What the window held besides messages that must not be lost: open tasks and instruction files. -->
<script lang="ts">
  import { t } from '../../../lib/words';
  import Alarm from './Alarm.svelte';
  import Mark from './Mark.svelte';
  import Remark from './Remark.svelte';
  import { useReading } from './reading.svelte';
  import { isListedTask } from './rows';

  const reading = useReading();
  const { findings, instructions } = $derived(reading.words);
  const tasks = $derived([...findings.entries()].filter(([, finding]) => isListedTask(finding)));
</script>

<section class="sheet stack tight">
  {#if tasks.length}<h3>{t('compaction-tasks')}</h3>{/if}
  {#each tasks as [at, { text, alarm }] (at)}
    <p class="breaks">
      <Mark {at} {text} />{#if alarm || at === reading.at}<Remark {at} />{/if}
    </p>
  {/each}
  {#if instructions.length}<h3>{t('compaction-memory-loaded')}</h3>{/if}
  {#each instructions as { label, back, dismissed }, at (label)}
    <p class="breaks" data-spot="instructions-{at}">
      <code>{label}</code>
      <Alarm title={t('loss-file-lost')} text={label} back={back !== null} {dismissed}>
        {back === null ? t('compaction-file-returns') : t('compaction-back-at', { n: back + 1 })}
      </Alarm>
    </p>
  {/each}
</section>
