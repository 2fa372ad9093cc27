<!-- A text of the window after, with the passages marked that match, and those that were made up. -->
<script lang="ts">
  import { t } from '../../../lib/words';
  import Markdown from '../../../parts/Markdown.svelte';
  import Alarm from './Alarm.svelte';
  import { useReading } from './reading.svelte';

  const { index, text }: { index: number | null; text: string } = $props();
  const reading = useReading();
  const { findings, inventions } = $derived(reading.words);
  /** A finding's passage has its place as its id, and an invention the same below zero. */
  const passages = $derived(
    new Map([
      ...(index === reading.diff.summary ? inventions : []).map(
        ({ line, text }, at) => [~at, line.includes(text) ? text : line] as const,
      ),
      ...findings.flatMap(({ evidence }, at) =>
        evidence?.index === index && reading.passages[at] === at
          ? [[at, evidence.passage] as const]
          : [],
      ),
    ]),
  );
</script>

{#snippet mark(text: string, id: number | null, last: boolean)}
  {const invention = $derived(inventions[~(id ?? 0)])}
  {#if invention}
    <span class="mark bad" data-spot="inventions-{~(id ?? 0)}">{text}</span>{#if last}<Alarm
        title={t('loss-never-said')}
        text={invention.text}
        back={invention.restored !== null}
        dismissed={invention.dismissed}
      >
        {#if invention.restored === null && !invention.dismissed}{t('loss-note-withdraws')}{/if}
      </Alarm>{/if}
  {:else if id !== null}
    <!-- The keyboard reaches a passage through its sentence on the left. -->
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
    <span
      class={[
        'mark',
        reading.toneOf(findings[id]),
        { chosen: reading.passages[reading.at] === id },
      ]}
      data-passage={id}
      onclick={() => (reading.choice = { list: 'findings', at: id, from: 'after' })}
    >
      {text}
    </span>
  {/if}
{/snippet}

<Markdown {text} {passages} {mark} />
