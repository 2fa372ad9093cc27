<!-- One compaction: its verdict, the window before and after, and a list to look through. -->
<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { t } from '../../lib/phrase';
  import { caveats } from '../../lib/terms';
  import type { Diff, Findings, Route, Routed } from '../../lib/types';
  import Choice from '../../parts/Choice.svelte';
  import { useSession } from '../session/view.svelte';
  import Bars from './Bars.svelte';
  import Items from './Items.svelte';
  import Lives from './Lives.svelte';
  import Statements from './Statements.svelte';
  import Toolbar from './Toolbar.svelte';
  import { isOpenLoss, needsALook } from './fates';

  const { diff, findings, index }: { diff: Diff; findings: Findings; index: number } = $props();
  const view = useSession();
  let list = $state<'look' | 'kept' | 'minor' | 'files' | 'memory' | 'all' | 'lives'>('look');
  let route = $state<Route>('dropped');

  /** The user's own ticks, over the default: every open loss. */
  const ticks = new SvelteMap<string, boolean>();
  const chosen = $derived(
    [
      ...findings.findings.filter((finding) => ticks.get(finding.id) ?? isOpenLoss(finding)),
      ...findings.instructions.filter(({ id, path, back }) => path && (ticks.get(id) ?? !back)),
    ].map(({ id }) => id),
  );

  const statements = $derived({
    look: findings.findings.filter(needsALook),
    kept: findings.findings.filter(({ fate }) => fate === 'kept'),
    minor: findings.findings.filter((finding) => finding.fate !== 'kept' && !needsALook(finding)),
  });
  const only = {
    files: (item: Routed) => item.category === 'file' && item.origin !== 'call',
    memory: (item: Routed) => item.family === 'memory' || item.category === 'listing',
    all: () => true,
  };
  const options = $derived([
    {
      value: 'look' as const,
      name: t('Needs a look'),
      count: statements.look.length + findings.instructions.length,
    },
    { value: 'kept' as const, name: t('Kept'), count: statements.kept.length },
    {
      value: 'minor' as const,
      name: t('Minor'),
      count: statements.minor.length,
      tip: t('Not kept, but unlikely to matter, finished or dismissed'),
    },
    { value: 'files' as const, name: t('Files'), count: diff.items.filter(only.files).length },
    {
      value: 'memory' as const,
      name: t('Memory and skills'),
      count: diff.items.filter(only.memory).length,
    },
    {
      value: 'all' as const,
      name: t('Everything'),
      tip: t('Every item of the window, by what became of it'),
    },
    {
      value: 'lives' as const,
      name: t('Across compactions'),
      tip: t('The life of each statement over the whole session'),
    },
  ]);
</script>

<Toolbar {diff} {index} {chosen} sentence={findings.sentence} />
<Bars {diff} onpick={(picked) => ([list, route] = ['all', picked])} />
<div class="row">
  <Choice label={t('Show')} {options} bind:value={list} />
  <span class="grow"></span>
  {#each diff.caveats as caveat (caveat)}
    <button class="notice neutral figure" data-tip={caveats()[caveat].meaning}>
      ⓘ {caveats()[caveat].name}
    </button>
  {/each}
</div>
{#if list === 'lives'}
  <Lives count={view.compactions.length} onpick={() => (list = 'look')} />
{:else if list === 'files' || list === 'memory' || list === 'all'}
  <Items {diff} {index} only={only[list]} bind:route />
{:else}
  <Statements
    {diff}
    {index}
    {chosen}
    shown={statements[list]}
    extras={list === 'look' ? findings : undefined}
    ontick={(id, on) => ticks.set(id, on)}
  />
{/if}
