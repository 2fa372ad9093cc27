<!-- Words that a review quoted from outside the listed messages: mostly the assistant's. -->
<script lang="ts">
  import { clock, dotted } from '../../../lib/format';
  import { t } from '../../../lib/words';
  import type { Finding } from '../../../lib/types';
  import FateLabel from '../../../parts/FateLabel.svelte';
  import Mark from './Mark.svelte';
  import Remark from './Remark.svelte';
  import { useReading } from './reading.svelte';

  const { at }: { at: number } = $props();
  const reading = useReading();
  const { text, time, fate, by_user } = $derived(reading.words.findings[at] as Finding);
</script>

<article class={['message', { current: at === reading.at }]}>
  <header class="row small">
    <span class="dim grow clip">
      {dotted(
        by_user ? t('common-you') : t('common-the-agent'),
        time && clock(time),
        t('compaction-excerpt'),
      )}
    </span>
    <FateLabel {fate} />
  </header>
  <p class="breaks"><Mark {at} {text} /></p>
  <Remark {at} />
</article>

<style>
  article {
    border: 1px dashed var(--line);
    border-radius: 8px;
    padding: 6px 11px 8px;
  }
  .current {
    border-color: var(--accent);
  }
  p {
    line-height: 1.55;
    white-space: pre-wrap;
  }
</style>
