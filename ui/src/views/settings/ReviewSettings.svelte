<!-- Which model is asked, whether that happens by itself, and how much may be spent. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { dollars } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { ReviewSettings } from '../../lib/types';
  import BriefSwitch from './BriefSwitch.svelte';

  interface Props {
    /** Leaves out the switch for the other question. */
    about?: 'review' | 'brief' | 'rules';
    /** The client at hand takes the session's model, so there is none to choose. */
    hidesModel?: boolean;
  }
  const { about, hidesModel }: Props = $props();
  const clients = query('clients', () => ({}));
  const review = $derived(
    app.settings?.review ?? {
      through: null,
      model: null,
      automatic: false,
      briefs: false,
      daily_limit: 0,
    },
  );
  const choosing = $derived(
    clients.value?.find(
      ({ agent, takes_chosen_model }) => takes_chosen_model && (review.through ?? agent) === agent,
    ),
  );
  const change = (review: Partial<ReviewSettings>): void => void app.saveSettings({ review });
  const spending = query('spending', () => ({}));
  const ALIASES = ['opus', 'sonnet', 'haiku'];
  let typing = $state(false);
  const isOther = $derived(typing || (review.model !== null && !ALIASES.includes(review.model)));

  function pick(value: string): void {
    typing = value === 'other';
    if (!typing) change({ model: value || null });
  }
</script>

<label class="row">
  {t('settings-through')}
  <select bind:value={() => review.through ?? '', (agent) => change({ through: agent || null })}>
    <option value="">{t('settings-own-agent')}</option>
    {#each clients.value ?? [] as { agent, name } (agent)}<option value={agent}>
        {name}
      </option>{/each}
  </select>
</label>
{#if choosing && !hidesModel}<div class="row">
    <label class="row">
      {t('settings-model', { agent: choosing.name })}
      <select bind:value={() => (isOther ? 'other' : (review.model ?? '')), pick}>
        <option value="">{t('settings-usual-model')}</option>
        {#each ALIASES as alias (alias)}<option>{alias}</option>{/each}
        <option value="other">{t('settings-other-model')}</option>
      </select>
    </label>
    {#if isOther}
      <input
        class="grow"
        type="text"
        aria-label={t('settings-model-name')}
        placeholder={t('settings-model-name')}
        value={review.model}
        onchange={({ currentTarget }) => change({ model: currentTarget.value.trim() || null })}
      />
    {/if}
  </div>{/if}
{#if !about || about === 'review'}<label class="row">
    <input
      type="checkbox"
      bind:checked={() => review.automatic, (automatic) => change({ automatic })}
    />
    {t('settings-automatic')}
  </label>{/if}
{#if !about || about === 'brief'}<BriefSwitch />{/if}
<label class="row">
  {t('settings-daily-limit')}
  <input
    type="number"
    min="0"
    max="1000"
    value={review.daily_limit}
    onchange={({ currentTarget: field }) =>
      field.reportValidity() && field.value && change({ daily_limit: field.valueAsNumber })}
  />
</label>
{#if spending.value}
  {const { today, month } = $derived(spending.value)}
  <p class="dim">
    {t('settings-spent', {
      n: today.runs,
      cost: dollars(today.dollars),
      all: month.runs,
      total: dollars(month.dollars),
    })}
  </p>
{:else if spending.error}
  <p class="notice bad breaks">{spending.error}</p>
{/if}
