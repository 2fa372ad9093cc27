<!-- Which model reviews, and whether it does so unasked. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { t } from '../../lib/phrase';
  import type { ReviewSettings } from '../../lib/types';

  const review = $derived(app.settings?.review ?? { model: null, automatic: false });
  const change = (part: Partial<ReviewSettings>): void =>
    void app.saveSettings({ review: { ...review, ...part } });
  const ALIASES = ['opus', 'sonnet', 'haiku'];
  let typing = $state(false);
  const isOther = $derived(typing || (review.model !== null && !ALIASES.includes(review.model)));

  function pick(value: string): void {
    typing = value === 'other';
    if (!typing) change({ model: value || null });
  }
</script>

<div class="row">
  <label class="row">
    {t('Model')}
    <select bind:value={() => (isOther ? 'other' : (review.model ?? '')), pick}>
      <option value="">{t('Claude Code’s default')}</option>
      {#each ALIASES as alias (alias)}<option>{alias}</option>{/each}
      <option value="other">{t('Another…')}</option>
    </select>
  </label>
  {#if isOther}
    <input
      class="grow"
      type="text"
      aria-label={t('The model’s name')}
      placeholder={t('The model’s name')}
      value={review.model}
      onchange={({ currentTarget }) => change({ model: currentTarget.value.trim() || null })}
    />
  {/if}
</div>
<label class="row">
  <input
    type="checkbox"
    bind:checked={() => review.automatic, (automatic) => change({ automatic })}
  />
  {t('While ctxscope is open, review each new compaction of any running session without asking')}
</label>
