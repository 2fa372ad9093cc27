<!-- A report or a picture to share, with a look at what it will hold. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t, language } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import { term } from '../../lib/terms';
  import type { PrivacyLevel } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import PagedText from '../../parts/PagedText.svelte';
  import Status from '../../parts/Status.svelte';
  import { useSession } from '../../state/session.svelte';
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
  const caveat = $derived(
    view.timeline.estimated ? `≈ ${term('caveat-estimated').name}` : undefined,
  );
  const png = $derived(shown && picture(shown, view.session, privacy, caveat));
  const report = $derived({
    session: view.session,
    locale: language(),
    format: kind === 'markdown' ? { markdown: view.compaction } : ('html' as const),
    privacy,
  });
  const preview = query('preview_report', () => (shown ? null : { ...report, from: 0 }), {
    once: true,
  });

  function save(): void {
    if (preview.loading) return;
    if (png) app.save('ctxscope-chart.png', png.then(bytesOf));
    else app.save(`ctxscope-report.${kind === 'html' ? 'html' : 'md'}`, ask('report', report));
    onclose();
  }
</script>

<Dialog title={t('export-title')} width={820} {onclose} onenter={save}>
  <h3>{t('export-format')}</h3>
  <Choice
    label={t('export-format')}
    options={[
      {
        value: 'html',
        name: t('export-html'),
        tip: t('export-html-tip'),
      },
      {
        value: 'markdown',
        name: t('export-markdown', { n: Math.max(0, view.compaction) + 1 }),
        disabled: view.compaction < 0,
      },
      { value: 'timeline', name: t('export-timeline'), disabled: !chart('timeline') },
      {
        value: 'treemap',
        name: t('export-map'),
        disabled: !chart('treemap'),
        tip: t('export-map-tip'),
      },
    ]}
    bind:value={kind}
  />
  {#if !chart('treemap')}<p class="dim small">{t('export-pictures-hint')}</p>{/if}
  <h3>{t('export-privacy')}</h3>
  <Choice
    label={t('export-privacy')}
    options={[
      { value: 'masked', name: t('export-masked') },
      { value: 'sizes-only', name: t('export-sizes-only') },
      { value: 'unmasked', name: t('export-unmasked') },
    ]}
    bind:value={level}
  />
  {#if level !== 'sizes-only'}<HiddenWords bind:words={hidden} onadd={hide} />{/if}
  <h3>
    {kind === 'html'
      ? t('export-html-texts')
      : kind === 'markdown'
        ? t('export-whole-file')
        : t('export-preview')}
  </h3>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="well stack scroll preview" tabindex="0">
    {#if png}
      {#await png}<Status />{:then url}<img
          src={url}
          alt={t('export-preview')}
        />{:catch error}<Status error={String(error)} />{/await}
    {:else if preview.value?.total_bytes}
      <PagedText
        first={preview.value}
        more={(from) => ask('preview_report', { ...report, from })}
        onword={hide}
      />
    {:else}
      <Status
        error={preview.error}
        empty={preview.value && !preview.loading ? t('export-no-text') : undefined}
      />
    {/if}
  </div>
  {#snippet actions()}
    <button class="button primary" disabled={preview.loading} onclick={save}>
      {t('common-save-as')}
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
