<!-- A sentence on the left. Its markup tells the ribbons where it leads. -->
<script lang="ts">
  import { t } from '../../../lib/words';
  import { ofFate } from '../../../lib/terms';
  import Inline from './Inline.svelte';
  import { useReading } from './reading.svelte';

  interface Props {
    /** Its place among the findings. */
    at: number;
    text: string;
    code?: boolean;
    /** The Tab key stops only at the sentences of the chosen message. */
    reachable?: boolean;
  }
  const { at, text, code = false, reachable = true }: Props = $props();
  const reading = useReading();
  const finding = $derived(reading.words.findings[at]);
  const { name } = $derived(ofFate(finding?.fate ?? 'unknown'));
  const tone = $derived(reading.toneOf(finding));
  const holder = $derived(
    finding?.evidence
      ? (finding.evidence.index ?? 'disk')
      : finding?.fate === 'kept'
        ? finding.index
        : undefined,
  );

  function choose(): void {
    // A drag that selects text is no click.
    if (getSelection()?.isCollapsed === false) return;
    reading.choice = at === reading.at ? undefined : { list: 'findings', at, from: 'before' };
  }
</script>

<!-- prettier-ignore -->
<span
  class={['mark', tone, { chosen: at === reading.at, code, slight: finding?.slight, dismissed: finding?.dismissed }]}
  role="button"
  tabindex={reachable ? 0 : -1}
  aria-roledescription={name}
  data-spot="findings-{at}"
  data-passage={reading.passages[at]}
  data-holder={holder}
  data-tone={tone}
  onclick={choose}
  onkeydown={({ key }) => key === 'Enter' && choose()}
>{#if code}{text}{:else}<Inline {text} />{/if}</span>{#if finding?.pinned}<span class="pin small">
    {t('common-pinned')}
  </span>{/if}

<style>
  /* A line as well as a colour: solid for what is gone, dotted for what is in doubt. */
  .bad,
  .doubt,
  .neutral {
    text-decoration-line: underline;
    text-decoration-color: color-mix(in srgb, var(--hue) 60%, transparent);
    text-underline-offset: 3px;
  }
  .doubt,
  .neutral {
    text-decoration-style: dotted;
  }
  span.mark.slight:not(.good),
  span.mark.neutral {
    background: none;
  }
  .dismissed {
    color: var(--dim);
    text-decoration: line-through;
  }
  .pin {
    margin-left: 4px;
    border: 1px solid;
    border-radius: 4px;
    padding: 0 4px;
    color: var(--accent);
  }
  .code {
    font: 12px var(--mono);
  }
</style>
