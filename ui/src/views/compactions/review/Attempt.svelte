<!-- A review that is running, or why the last one failed. -->
<script lang="ts">
  import { app } from '../../../lib/app.svelte';
  import { ask } from '../../../lib/backend';
  import { t } from '../../../lib/phrase';
  import type { Attempt } from '../../../lib/types';
  import { useSession } from '../../session/view.svelte';

  const { attempt, compaction }: { attempt: Attempt; compaction: number } = $props();
  const { session } = useSession();
  const cancel = (): void => void app.attempt(ask('cancel_review', { session, compaction }));
  let now = $state(Date.now());
  $effect(() => {
    const clock = setInterval(() => (now = Date.now()), 1000);
    return () => clearInterval(clock);
  });
</script>

{#if attempt.state === 'running'}
  <div class="row notice neutral" role="status">
    <progress aria-label={t('Review')}></progress>
    <span class="grow">
      {t('The model is reading. That can take a few minutes; you can go on meanwhile.')}
    </span>
    <span class="figure" aria-hidden="true">
      {t('{n} s', { n: Math.max(0, Math.round((now - attempt.since) / 1000)) })}
    </span>
    <button class="link figure" onclick={cancel}>{t('Cancel')}</button>
  </div>
{:else}
  <div class="row notice bad" role="alert">
    <span class="grow breaks"><b>{t('The review failed.')}</b> {attempt.fault.message}</span>
    <button class="link figure" onclick={cancel}>{t('Close')}</button>
  </div>
{/if}

<style>
  progress {
    width: 90px;
  }
</style>
