/** What the two sides of the diff share: its rows, and what is chosen and unfolded. */
import type { Bookmark, Choice } from '../../../state/bookmark.svelte';
import { createContext } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import { type Tone, FATES } from '../../../lib/terms';
import type { Diff, Finding, MessageDiff, Words } from '../../../lib/types';
import { isOpen, passagesOf, rowsOf, stopsOf } from './rows';

interface Source {
  diff: Diff;
  words: Words;
  index: number;
}

export class Reading {
  readonly rows = $derived.by(() => rowsOf(this.words, this.diff.items));
  readonly stops = $derived.by(() => stopsOf(this.words));
  readonly passages = $derived.by(() => passagesOf(this.words));
  readonly #answered = $derived.by(
    () =>
      new SvelteSet(
        this.words.messages.flatMap(({ turn, index }) => (turn.state === 'open' ? [] : index)),
      ),
  );
  readonly alarmed = $derived.by(
    () => new SvelteSet(this.words.findings.filter(isOpen).map(({ index }) => index)),
  );

  constructor(
    private readonly source: () => Source,
    readonly bookmark: Bookmark,
  ) {
    if (bookmark.revealed !== null) return;
    [bookmark.choice, bookmark.revealed] = [this.stops.find(({ alarm }) => alarm), undefined];
  }

  get choice(): Choice {
    return this.bookmark.choice;
  }

  set choice(choice: Choice) {
    this.bookmark.choice = choice;
  }

  get unfolded(): SvelteSet<string> {
    return this.bookmark.unfolded;
  }

  get diff(): Diff {
    return this.source().diff;
  }

  get words(): Words {
    return this.source().words;
  }

  /** The compaction's, from 0. */
  get index(): number {
    return this.source().index;
  }

  /** The chosen finding's place; -1 if none is chosen. */
  get at(): number {
    return this.choice?.list === 'findings' ? this.choice.at : -1;
  }

  get finding(): Finding | undefined {
    return this.words.findings[this.at];
  }

  /** The last stop at or before what is chosen. */
  get stop(): number {
    const exact = this.stops.findIndex(
      ({ list, at }) => list === this.choice?.list && at === this.choice.at,
    );
    if (exact >= 0 || this.at < 0) return exact;
    return this.stops.findLastIndex(({ list, at }) => list === 'findings' && at < this.at);
  }

  /** That an answered message goes is ordinary, so it has a colour only with an alarm. */
  toneOf(one: Finding | MessageDiff | undefined): Tone {
    if (!one) return 'neutral';
    const isAlarm =
      'alarm' in one
        ? isOpen(one) || one.lack === 'same-number' || !!one.broken_by
        : this.alarmed.has(one.index);
    const isSettled = this.#answered.has(one.index) || ('alarm' in one && one.dismissed);
    if (one.fate !== 'kept' && isSettled && !isAlarm) return 'neutral';
    return one.fate === 'gone' ? 'bad' : FATES[one.fate].tone;
  }

  step(by: 1 | -1, alarmsOnly: boolean): void {
    const from = by < 0 ? Math.max(0, this.stop) : this.stop + 1;
    const round = [...this.stops.slice(from), ...this.stops.slice(0, from)];
    const next = (by < 0 ? round.toReversed() : round).find(({ alarm }) => alarm || !alarmsOnly);
    if (next) this.choice = { ...next };
  }

  toggle(key: string): void {
    if (!this.unfolded.delete(key)) this.unfolded.add(key);
  }
}

export const [useReading, provideReading] = createContext<Reading>();
