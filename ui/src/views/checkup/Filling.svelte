<!-- Why each window filled. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { app } from '../../lib/app.svelte';
  import { dotted, duration, percent, splitPath, tokens } from '../../lib/format';
  import { t } from '../../lib/words';
  import { hue } from '../../lib/terms';
  import type { Stretch } from '../../lib/types';

  const { stretches, children }: { stretches: Stretch[]; children: Snippet } = $props();
  const AT_FIRST = 3;
  let isWhole = $state(false);
  const shown = $derived(
    isWhole || stretches.length <= AT_FIRST + 1 ? stretches : stretches.slice(0, AT_FIRST),
  );
  const largest = $derived(Math.max(...stretches.map((stretch) => stretch.tokens)));

  function name({ until }: Stretch): string {
    if (until !== null) return t('checkup-up-to', { n: until + 1 });
    return stretches.length > 1 ? t('checkup-after-last') : t('subagents-whole-session');
  }
</script>

<section class="card stack story">
  <h2>{t('checkup-filled')}</h2>
  {#each shown as stretch, at (at)}
    <div class="stack tight stretch">
      <p class="row">
        <button
          class="link figure"
          onclick={() => app.go({ tab: 'context', request: stretch.peak })}
        >
          <b>{name(stretch)}</b>
        </button>
        <span class="dim clip" data-tip={t('checkup-time-tip')}>
          {dotted(
            `${tokens(stretch.opening)} → ${tokens(stretch.tokens)}`,
            duration(stretch.millis),
            t('common-requests', { n: stretch.requests }),
          )}
        </span>
      </p>
      <div class="bar" style:width="{(stretch.tokens / largest) * 100}%" aria-hidden="true">
        {#each stretch.causes as cause (cause.name)}
          <span
            style:width="{(cause.tokens / stretch.tokens) * 100}%"
            style:background={hue(cause.family)}
          ></span>
        {/each}
      </div>
      <div class="causes">
        {#each stretch.causes as cause (cause.name)}
          <p
            class="row"
            data-tip={dotted(
              cause.name,
              tokens(cause.tokens),
              cause.chiefly && t('checkup-chiefly', { name: cause.chiefly }),
            )}
          >
            <span class="swatch" style:--hue={hue(cause.family)}></span>
            <b class="figure">{percent(cause.tokens, stretch.tokens)}</b>
            <span class="clip">
              {cause.name}
              <span class="dim">
                {dotted(
                  tokens(cause.tokens),
                  cause.chiefly && (splitPath(cause.chiefly)[1] || cause.chiefly),
                )}
              </span>
            </span>
          </p>
        {/each}
      </div>
      {#if stretch.change}
        <p class="breaks">
          → {stretch.change.text}:
          <b class="good inked">
            {t('checkup-gain', { size: tokens(stretch.change.tokens) })}
          </b>
        </p>
      {/if}
    </div>
  {/each}
  {#if shown.length < stretches.length}
    <button class="link" onclick={() => (isWhole = true)}>
      {t('checkup-show-all', { n: stretches.length })}
    </button>
  {/if}
  <div class="dim small remarks">{@render children()}</div>
</section>

<style>
  .stretch + .stretch {
    border-top: 1px solid var(--line);
    padding-top: 9px;
  }
  .remarks:empty {
    display: none;
  }
  .bar {
    display: flex;
    gap: 1px;
    height: 9px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }
  .causes {
    display: flex;
    flex-wrap: wrap;
    column-gap: 16px;
  }
  .causes p {
    gap: 5px;
  }
</style>
