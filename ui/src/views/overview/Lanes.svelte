<!-- Sessions on a date axis, with their compactions and alarms. -->
<script lang="ts">
  import { scaleTime } from 'd3-scale';
  import { app } from '../../lib/app.svelte';
  import { DAY, clock, date, dotted, duration, peakOf, titleOf } from '../../lib/format';
  import { t } from '../../lib/words';
  import Choice from '../../parts/Choice.svelte';
  import { spread } from '../timeline/axis';
  import { lanesOf, type Row } from './rows';

  const { rows }: { rows: Row[] } = $props();
  const MONTH = 31 * DAY;
  /** Up to this many sessions each have a lane with their title. */
  const TITLED = 16;
  const [LANE, LEAST, MARK] = [22, 10, 11];
  let range = $state<'month' | 'all'>('month');
  let width = $state(600);
  const dated = $derived(
    rows.flatMap((row) => {
      const { started: start, ended: end } = row.session;
      return start === null || end === null ? [] : [{ ...row, start, end }];
    }),
  );
  const latest = $derived(dated.reduce((most, { end }) => Math.max(most, end), 0));
  const recent = $derived(dated.filter(({ end }) => end > latest - MONTH));
  const shown = $derived(range === 'all' ? dated : recent);
  const isTitled = $derived(shown.length <= TITLED);
  const x = $derived(scaleTime([shown[0]?.start ?? 0, latest], [0, width - LEAST]).nice());
  const spans = $derived(
    shown.map(({ start, end }): [number, number] => [x(start), Math.max(x(end), x(start) + LEAST)]),
  );
  const lanes = $derived(isTitled ? shown.map((_, at) => at) : lanesOf(spans, TITLED));
  const tick = (time: Date): string =>
    time.getHours() || time.getMinutes() ? clock(+time) : date(+time);
</script>

<section class="card stack tight">
  <div class="row">
    <h2>{t('project-sessions')}</h2>
    <span class="row small dim grow">
      <i class="mark"></i>{t('overview-no-loss')}<i class="mark bad">!</i>{t('overview-with-loss')}
    </span>
    {#if recent.length < dated.length}
      <Choice
        label={t('common-when')}
        options={[
          { value: 'month', name: t('overview-month') },
          { value: 'all', name: t('overview-all-time') },
        ]}
        bind:value={range}
      />
    {/if}
  </div>
  <div
    class={['lanes', { titled: isTitled }]}
    style:height="{(Math.max(0, ...lanes) + 1) * LANE}px"
    bind:clientWidth={width}
  >
    {#each x.ticks(width / 110) as time (+time)}
      <span class="day small dim figure" style:left="{x(time)}px"><span>{tick(time)}</span></span>
    {/each}
    {#each shown as { session, start, millis, compactions }, at (session.key)}
      {const [from = 0, to = 0] = $derived(spans[at] ?? [])}
      {const top = $derived(`${(lanes[at] ?? 0) * LANE}px`)}
      {const open = (): void => app.openSession(session.key, { tab: 'context' })}
      {const places = $derived(
        spread(
          compactions.map(([, time]) => x(time ?? start)),
          Math.min(MARK, width / compactions.length),
          width,
        ),
      )}
      {#if isTitled}<button class="title clip" style:top onclick={open}>
          {titleOf(session)}
        </button>{/if}
      <button
        class="lane"
        tabindex={isTitled ? -1 : 0}
        aria-label={titleOf(session)}
        data-tip="{titleOf(session)}\n{dotted(
          date(start),
          duration(millis),
          t('project-peak', { size: peakOf(session) }),
        )}"
        style:top
        style:left="{from}px"
        style:width="{to - from}px"
        onclick={open}
      ></button>
      {#each compactions as [compaction, , alarms], place (compaction)}
        {const name = $derived(
          dotted(
            t('common-compaction', { n: compaction + 1 }),
            alarms && t('loss-count', { n: alarms }),
          ),
        )}
        <button
          class={['mark placed', { bad: alarms }]}
          aria-label={name}
          data-tip={name}
          style:top
          style:left="{places[place]}px"
          onclick={() => app.openSession(session.key, { tab: 'compactions', compaction })}
        >
          {alarms ? '!' : ''}
        </button>
      {/each}
    {/each}
  </div>
</section>

<style>
  .lanes {
    position: relative;
    margin: 6px 14px 20px;
  }
  .titled {
    margin-left: clamp(150px, 24%, 280px);
  }
  .lanes > * {
    position: absolute;
  }
  .title {
    right: calc(100% + 12px);
    width: clamp(138px, 29%, 268px);
    line-height: 22px;
  }
  .title:hover {
    color: var(--accent);
  }
  .day {
    inset-block: 0;
    border-left: 1px solid var(--line);
  }
  .day span {
    position: absolute;
    top: calc(100% + 3px);
    translate: -50%;
  }
  .lane {
    height: 14px;
    margin-top: 4px;
    border-radius: 4px;
    background: var(--files);
  }
  .lane:hover {
    background: var(--accent);
  }
  .mark {
    width: 9px;
    height: 9px;
    border: 1px solid var(--panel);
    border-radius: 50%;
    background: var(--text);
    color: var(--page);
    font: 700 10px/12px var(--sans);
    text-align: center;
  }
  .mark.bad {
    z-index: 1;
    width: 14px;
    height: 14px;
    background: var(--bad);
  }
  .placed {
    margin-top: 11px;
    translate: -50% -50%;
  }
</style>
