<!-- One rule: its words, where it lives, its history, and what can be done about it. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { ask } from '../../lib/backend';
  import { when } from '../../lib/format';
  import { t } from '../../lib/words';
  import { outcome } from '../../lib/terms';
  import type { Rule, RulePlace } from '../../lib/types';
  import Badge from '../../parts/Badge.svelte';
  import Quoted from './Quoted.svelte';

  interface Props {
    rule: Rule;
    project: string;
    /** The project's own memory file. None if its folder is gone. */
    file: string | undefined;
    onfile: () => void;
    onguard: () => void;
  }
  const { rule, project, file, onfile, onguard }: Props = $props();
  const homes = $derived(
    [
      rule.guard && outcome('good', '■', t('rules-guarded'), t('rules-guarded-tip')),
      rule.file?.returns && outcome('good', '✓', rule.file.label, t('memory-returns')),
      rule.file?.returns === false && outcome('doubt', '◐', rule.file.label, t('rules-file-tip')),
      rule.is_pinned && outcome('good', '↺', t('common-pinned'), t('rules-pinned-tip')),
    ].filter((home) => !!home),
  );
  const homeless = $derived(
    rule.said.length
      ? outcome('doubt', '▲', t('rules-chat-only'), t('rules-chat-only-tip'))
      : outcome('doubt', '▲', t('rules-unsaid'), t('rules-unsaid-tip')),
  );
  const show = ({ session, index }: RulePlace): void =>
    app.openSession(session, { tab: 'conversation', message: index });
  const history = $derived(
    [
      {
        places: rule.said,
        name: t('rules-said', { n: rule.said.length }),
        tone: 'neutral',
        go: show,
      },
      {
        places: rule.lost,
        name: t('rules-lost', { n: rule.lost.length }),
        tone: 'doubt',
        go: ({ session, index }: RulePlace) =>
          app.openSession(session, { tab: 'compactions', compaction: index }),
      },
      {
        places: rule.broken,
        name: t('rules-broken', { n: rule.broken.length }),
        tone: 'bad',
        go: show,
      },
    ].filter(({ places }) => places.length),
  );
  let opened = $state<string>();
  const listed = $derived(history.find(({ name }) => name === opened));
  const keep = (on: boolean): void =>
    app.change(ask('keep_rule', { project, text: rule.text, on }));
</script>

<div class="rule">
  <div class="stack tight">
    {#if rule.is_suggestion}
      <label class="row breaks">
        <input type="checkbox" onchange={() => keep(true)} />{rule.text}
      </label>
    {:else}<p class="breaks">{rule.text}</p>{/if}
    {#each rule.later as later, at (at)}<p class="dim small breaks">
        {t('rules-said-later', { words: later })}
      </p>{/each}
    {#if rule.contradicted_by}
      <div class="bad inked small">
        {t('rules-contradicted')}<Quoted line={rule.contradicted_by} />
      </div>
    {/if}
  </div>
  <div class="row wrap">
    {#each homes.length ? homes : [homeless] as of (of.name)}<Badge {of} />{/each}
    {#if rule.is_pinned || !(rule.is_suggestion || rule.file?.returns)}
      <button
        class="link small"
        data-tip={t('common-pin-tip')}
        onclick={() => app.change(ask('pin', { project, text: rule.text, on: !rule.is_pinned }))}
      >
        {rule.is_pinned ? t('common-unpin') : t('common-pin')}
      </button>
    {/if}
  </div>
  <div class="row wrap small">
    {#each history as { places, name, tone, go } (name)}
      <button
        class="link inked {tone}"
        aria-expanded={places.length > 1 ? opened === name : undefined}
        onclick={() =>
          places.length === 1 && places[0]
            ? go(places[0])
            : (opened = opened === name ? undefined : name)}
      >
        {name}
      </button>
    {/each}
    {#each listed?.places ?? [] as place, at (at)}
      <button class="link" data-tip={place.text} onclick={() => listed?.go(place)}>
        {place.time ? when(place.time) : t('common-undated')}
      </button>
    {/each}
  </div>
  <div class="row wrap actions">
    {#if rule.was_filed}
      <button
        class="button"
        onclick={() => app.change(ask('unfile_rule', { project, rule: rule.text }))}
      >
        {t('rules-unfile')}
      </button>
    {:else if file && !rule.file?.returns}
      <button class="button" onclick={onfile}>
        {t('rules-file', { file: file.split(/[/\\]/).at(-1) ?? file })}
      </button>
    {/if}
    {#if file && rule.proposal && !rule.guard}<button class="button" onclick={onguard}>
        {t('rules-guard')}
      </button>{/if}
    {#if rule.is_own}<button class="link" onclick={() => keep(false)}>
        {t('common-remove')}
      </button>{/if}
  </div>
</div>

<style>
  .rule {
    display: grid;
    grid-template-columns: minmax(0, 5fr) 140px minmax(0, 2fr) minmax(0, 3fr);
    align-items: baseline;
    gap: 12px;
    border-top: 1px solid var(--line);
    padding: 7px 0;
  }
  label {
    align-items: baseline;
  }
  .wrap {
    gap: 3px 10px;
  }
  .actions {
    justify-content: end;
  }
</style>
