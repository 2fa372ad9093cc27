<!-- A text of the window after, with the passages marked that match, and those that were made up. -->
<script lang="ts">
  import { t } from '../../../lib/words';
  import Markdown from '../../../parts/Markdown.svelte';
  import Alarm from './Alarm.svelte';
  import { useReading } from './reading.svelte';

  interface Passage {
    list: 'inventions' | 'findings';
    at: number;
    source: string;
  }
  const { index, text }: { index: number | null; text: string } = $props();
  const reading = useReading();
  const { findings, inventions } = $derived(reading.words);
  const invented = $derived(index === reading.diff.summary ? inventions : []);
  const passages = $derived<Passage[]>([
    ...invented.map(({ line, text }, at) => ({
      list: 'inventions' as const,
      at,
      source: line.includes(text) ? text : line,
    })),
    ...findings.flatMap(({ evidence }, at) =>
      evidence?.index === index && reading.passages[at] === at
        ? [{ list: 'findings' as const, at, source: evidence.passage }]
        : [],
    ),
  ]);
</script>

{#snippet mark(text: string, id: number | null, last: boolean)}
  {const passage = $derived(id === null ? undefined : passages[id])}
  {const invention = $derived(passage?.list === 'inventions' && inventions[passage.at])}
  {#if passage && invention}
    <span class="mark bad" data-spot="inventions-{passage.at}">{text}</span>{#if last}<Alarm
        title={t('loss-never-said')}
        text={invention.text}
        back={invention.restored !== null}
        dismissed={invention.dismissed}
      >
        {#if invention.restored === null && !invention.dismissed}{t('loss-note-withdraws')}{/if}
      </Alarm>{/if}
  {:else if passage}
    {const { at } = $derived(passage)}
    <!-- The keyboard reaches a passage through its sentence on the left. -->
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
    <span
      class={[
        'mark',
        reading.toneOf(findings[at]),
        { chosen: reading.passages[reading.at] === at },
      ]}
      data-passage={at}
      onclick={() => (reading.choice = { list: 'findings', at, from: 'after' })}
    >
      {text}
    </span>
  {/if}
{/snippet}

<Markdown {text} passages={new Map(passages.map(({ source }, id) => [id, source]))} {mark} />
