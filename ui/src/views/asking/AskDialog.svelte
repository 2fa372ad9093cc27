<!-- Asks before a question goes to a model: what is sent, to whom and at what cost. Or takes an answer got elsewhere. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { homePath, dollars, tokenCount } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { SessionKey, Topic } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import Dialog from '../../parts/Dialog.svelte';
  import ReviewSettings from '../settings/ReviewSettings.svelte';
  import { wordsFor } from './words';

  interface Props {
    session: SessionKey;
    topic: Topic;
    hasAnswer: boolean;
    onclose: () => void;
  }
  const { session, topic, hasAnswer, onclose }: Props = $props();
  const words = $derived(wordsFor(topic));

  const offer = query('offer', () => ({ session, topic }), {
    once: true,
    also: () => app.settings?.review,
  });
  let chosen = $state<'client' | 'paste'>();
  const way = $derived(chosen ?? (offer.value?.client === null ? 'paste' : 'client'));
  let reading = $state(false);
  const question = query('question', () => (reading ? { session, topic } : null), { once: true });
  let answer = $state('');
  // It is about what was submitted, and goes when that changes.
  let error = $derived.by((): string | undefined => void [way, answer, app.settings]);

  function submit(): void {
    const work =
      way === 'client'
        ? ask('start_asking', { session, topic })
        : ask('take_answer', { session, topic, answer });
    work.then(onclose, (cause) => (error = String(cause)));
  }
</script>

<Dialog title={words.title} width={660} {onclose}>
  <p class="dim">{words.purpose}</p>
  <Choice
    label={t('ask-how')}
    options={[
      {
        value: 'client',
        name: offer.value?.client
          ? t('ask-through', { agent: offer.value.client.name })
          : t('ask-through-any'),
      },
      { value: 'paste', name: t('ask-by-paste') },
    ]}
    bind:value={() => way, (value) => (chosen = value)}
  />
  {#if offer.value}
    {const { estimate, client, shortened } = $derived(offer.value)}
    <dl>
      <dt>{t('ask-what')}</dt>
      <dd>
        {words.sent}
        {#if shortened}{t('ask-shortened')}{/if}
        <button class="link" aria-expanded={reading} onclick={() => (reading = !reading)}>
          {t('ask-read')}
        </button>
      </dd>
      {#if way === 'client' && client}
        <dt>{t('ask-to-whom')}</dt>
        <dd class="breaks">
          {t('ask-provider', {
            agent: client.name,
          })}
          {t('ask-program')}
          <code>{homePath(client.program)}</code>
        </dd>
        <dt>{t('ask-who-pays')}</dt>
        <dd>{client.payer}</dd>
      {/if}
      <dt>{t('ask-how-much')}</dt>
      <dd>
        <b>{tokenCount(estimate.tokens)}</b>
        {#if way === 'client'}
          · {estimate.dollars === null
            ? t('cost-no-price', { model: estimate.model })
            : t('ask-cost', {
                cost: dollars(estimate.dollars),
                model: estimate.model,
              })}
        {/if}
      </dd>
    </dl>
  {/if}
  {#if question.value}<textarea
      class="well question"
      readonly
      aria-label={t('ask-question')}
      value={question.value}></textarea>{/if}
  {#if way === 'paste'}
    <div>
      <button class="button" onclick={() => app.copy(ask('question', { session, topic }))}>
        {t('ask-copy')}
      </button>
    </div>
    <textarea
      class="well"
      aria-label={t('ask-paste')}
      placeholder={t('ask-paste')}
      bind:value={answer}></textarea>
  {:else}
    {#if offer.value?.obstacle}<p class="notice doubt">{offer.value.obstacle}</p>{/if}
    <ReviewSettings
      about={'review' in topic ? 'review' : 'brief' in topic ? 'brief' : 'rules'}
      hidesModel={!offer.value?.client?.takes_chosen_model}
    />
  {/if}
  {#if error ?? offer.error}<p class="notice bad breaks cause" role="alert">
      {error ?? offer.error}
    </p>{/if}
  {#snippet actions()}
    <button
      class="button primary"
      disabled={way === 'client' ? !offer.value?.client || offer.loading : !answer.trim()}
      onclick={submit}
    >
      {way === 'client' ? t('ask-send') : t('ask-use')}
    </button>
    {#if hasAnswer}
      <button
        class="button"
        onclick={() => app.attempt(ask('remove_answer', { session, topic }).then(onclose))}
      >
        {words.remove}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 8px 16px;
    margin: 4px 0;
  }
  dt {
    color: var(--dim);
  }
  dd {
    margin: 0;
  }
  textarea {
    flex: none;
    height: 110px;
    resize: vertical;
  }
  .question {
    height: 220px;
  }
</style>
