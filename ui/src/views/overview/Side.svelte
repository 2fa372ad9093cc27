<!-- One side of a comparison: a session, a request, and its treemap. -->
<script lang="ts">
  import { date, dotted, titleOf, clock } from '../../lib/format';
  import { t } from '../../lib/words';
  import { query } from '../../lib/query.svelte';
  import type { SessionSummary, Window } from '../../lib/types';
  import Status from '../../parts/Status.svelte';
  import Treemap from '../../parts/treemap/Treemap.svelte';
  import { byKind } from '../context/look';
  import { growTree } from '../../parts/treemap/tree';
  import type { Chosen } from './saved.svelte';

  interface Props {
    name: string;
    sessions: SessionSummary[];
    chosen: Chosen;
    /** The session until the user chooses one. */
    initial: string;
    onwindow: (window: Window | undefined) => void;
  }
  const { name, sessions, chosen, initial, onwindow }: Props = $props();
  const key = $derived(chosen.session ?? initial);
  const count = $derived(sessions.find((session) => session.key === key)?.requests ?? 1);
  const request = $derived(Math.min(count, Math.max(1, Math.round(chosen.request || 1))) - 1);
  const asked = query('window', () => ({ session: key, moment: { request } }));
  $effect(() => onwindow(asked.value));
</script>

<div class="stack">
  <div class="row">
    <b class="figure">{t('common-session')} {name}</b>
    <select
      class="grow clip"
      aria-label="{t('common-session')} {name}"
      bind:value={() => key, (picked) => (chosen.session = picked)}
    >
      {#each sessions as session (session.key)}<option value={session.key}>
          {dotted(
            titleOf(session),
            session.started && `${date(session.started)} ${clock(session.started)}`,
            t('common-requests', { n: session.requests }),
          )}
        </option>{/each}
    </select>
  </div>
  <label class="row figure">
    {t('timeline-slider')} <input type="number" min="1" max={count} bind:value={chosen.request} />
    <span class="dim">{t('overview-of', { all: count })}</span>
  </label>
  {#if asked.value}
    {const total = $derived(asked.value.tokens)}
    <div class="grow">
      <Treemap
        root={growTree(asked.value.tiles)}
        look={(node) => byKind(node, total)}
        selected={undefined}
        onpick={() => undefined}
      />
    </div>
  {:else}
    <Status error={asked.error} />
  {/if}
</div>

<style>
  label input[type='number'] {
    width: 76px;
  }
</style>
