<!-- A question to the model that is out, or why the last one failed. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { SessionKey, Topic } from '../../lib/types';

  interface Props {
    session: SessionKey;
    topic: Topic;
    isRunning: boolean;
  }
  let { session, topic, isRunning = $bindable() }: Props = $props();
  const asked = query('attempt', () => ({ session, topic }));
  const attempt = $derived(asked.value);
  $effect(() => void (isRunning = attempt?.state === 'running'));
  const cancel = (): void => void app.attempt(ask('stop_asking', { session, topic }));
  let now = $state(Date.now());
  $effect(() => {
    const clock = setInterval(() => (now = Date.now()), 1000);
    return () => clearInterval(clock);
  });
</script>

{#if attempt?.state === 'running'}
  <div class="row notice neutral" role="status">
    <progress aria-label={t('ask-waiting')}></progress>
    <span class="grow">
      {t('ask-running')}
    </span>
    <span class="figure" aria-hidden="true">
      {t('common-seconds', { n: Math.max(0, Math.round((now - attempt.since) / 1000)) })}
    </span>
    <button class="link figure" onclick={cancel}>{t('common-cancel')}</button>
  </div>
{:else if attempt}
  <div class="row notice bad" role="alert">
    <span class="grow breaks">
      <b>
        {'review' in topic
          ? t('ask-review-failed')
          : 'brief' in topic
            ? t('ask-brief-failed')
            : t('ask-rules-failed')}
      </b>
      {attempt.fault.message}
    </span>
    <button class="link figure" onclick={cancel}>{t('common-close')}</button>
  </div>
{/if}

<style>
  progress {
    width: 90px;
  }
</style>
