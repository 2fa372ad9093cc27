<!-- A report or a picture to share, with a look at what it will hold. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/phrase';
  import { query } from '../../lib/query.svelte';
  import { caveats } from '../../lib/terms';
  import type { PrivacyLevel } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import PagedText from '../../parts/PagedText.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../session/view.svelte';
  import HiddenWords from './HiddenWords.svelte';
  import { bytesOf, picture } from './picture';

  const { onclose }: { onclose: () => void } = $props();
  const view = useSession();
  let kind = $state<'html' | 'markdown' | 'timeline' | 'treemap'>('html');
  let level = $state<PrivacyLevel>('masked');
  let hidden = $state.raw<string[]>([]);
  const privacy = $derived({ level, hidden });
  const hide = (word: string): unknown => (hidden = [...new Set([...hidden, word])]);
  const chart = (name: string): HTMLElement | null =>
    document.querySelector(`[data-chart=${name}]`);
  const shown = $derived(chart(kind));
  const caveat = $derived(view.timeline.estimated ? `≈ ${caveats().estimated.name}` : undefined);
  const png = $derived(shown && picture(shown, view.session, privacy, caveat));
  const report = $derived({
    session: view.session,
    format: kind === 'markdown' ? { markdown: view.compaction } : ('html' as const),
    privacy,
  });
  const preview = query('preview_report', () => (shown ? null : { ...report, from: 0 }));

  function save(): void {
    if (preview.loading) return;
    if (png) app.save('ctxscope-chart.png', png.then(bytesOf));
    else app.save(`ctxscope-report.${kind === 'html' ? 'html' : 'md'}`, ask('report', report));
    onclose();
  }
</script>

<Dialog title={t('Export')} width={820} {onclose} onenter={save}>
  <Choice
    label={t('Format')}
    options={[
      {
        value: 'html',
        name: t('Whole session, HTML'),
        tip: t('One file with the timeline, the treemaps and the diffs. It opens in any browser.'),
      },
      {
        value: 'markdown',
        name: t('Compaction #{n}, Markdown', { n: Math.max(0, view.compaction) + 1 }),
        disabled: view.compaction < 0,
      },
      { value: 'timeline', name: t('Timeline, PNG'), disabled: !chart('timeline') },
      {
        value: 'treemap',
        name: t('Treemap, PNG'),
        disabled: !chart('treemap'),
        tip: t('As the Context tab shows it'),
      },
    ]}
    bind:value={kind}
  />
  <Choice
    label={t('Privacy')}
    options={[
      { value: 'masked', name: t('Mask secrets, mail and your name') },
      { value: 'sizes-only', name: t('Sizes only') },
      { value: 'unmasked', name: t('Mask nothing') },
    ]}
    bind:value={level}
  />
  {#if level !== 'sizes-only'}<HiddenWords bind:words={hidden} onadd={hide} />{/if}
  <h3>
    {kind === 'html'
      ? t(
          'Besides sizes and times, the file holds these texts. Look them over, and click any word to hide it.',
        )
      : kind === 'markdown'
        ? t('This is the whole file. Click any word to hide it.')
        : t('Preview')}
  </h3>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="well stack scroll preview" tabindex="0">
    {#if png}
      {#await png}<Status />{:then url}<img src={url} alt={t('Preview')} />{:catch error}<Status
          error={String(error)}
        />{/await}
    {:else if preview.value?.total_bytes}
      <PagedText
        first={preview.value}
        more={(from) => ask('preview_report', { ...report, from })}
        onword={hide}
      />
    {:else}
      <Status
        error={preview.error}
        empty={preview.value && !preview.loading
          ? t('No text of the session is included')
          : undefined}
      />
    {/if}
  </div>
  {#snippet actions()}
    <button class="button primary" disabled={preview.loading} onclick={save}>
      {t('Save as…')}
    </button>
  {/snippet}
</Dialog>

<style>
  .preview {
    height: 42vh;
  }
  img {
    width: 100%;
  }
</style>
