/** The rows of the conversation before a compaction, and the losses to step through. */
import type { Spot } from '../../../state/bookmark.svelte';
import type { Finding, MessageDiff, Routed, Words } from '../../../lib/types';

export type Row =
  | { kind: 'message'; key: string; message: MessageDiff }
  | { kind: 'fold'; key: string; items: Routed[] }
  /** A review's quotation that stands in none of the messages. */
  | { kind: 'quoted'; key: string; at: number; index: number }
  /** Open tasks and lost instruction files, which stand in no message. */
  | { kind: 'rest'; key: string };

export interface Stop extends Spot {
  alarm: boolean;
}

export function rowsOf({ messages, findings, instructions }: Words, before: Routed[]): Row[] {
  const own = new Set(messages.map(({ index }) => index));
  const place = (item: Routed): number => (item.origin === 'startup' ? -1 : (item.index ?? -1));
  const others = before
    .filter(({ index }) => index === null || !own.has(index))
    .sort((a, b) => place(a) - place(b));
  const rows: Row[] = [];
  let next = 0;
  const foldUpTo = (end: number): void => {
    const start = next;
    while (next < others.length && place(others[next] as Routed) < end) next++;
    const items = others.slice(start, next);
    // A call alone is a question, which stands in its answer.
    const isWork = items.some(({ origin, tokens }) => origin !== 'call' && tokens);
    if (items[0] && isWork) rows.push({ kind: 'fold', key: items[0].id, items });
  };
  const said = [
    ...messages.map((message) => ({
      kind: 'message' as const,
      key: `message-${message.index}`,
      message,
      index: message.index,
    })),
    ...findings.flatMap(({ apart, judge, index }, at) =>
      apart && judge === 'model'
        ? [{ kind: 'quoted' as const, key: `quoted-${at}`, at, index }]
        : [],
    ),
  ];
  for (const row of said.sort((a, b) => a.index - b.index)) {
    if (row.kind === 'quoted' || !row.message.earlier) foldUpTo(row.index);
    rows.push(row);
  }
  foldUpTo(Infinity);
  if (instructions.length || findings.some(isListedTask)) rows.push({ kind: 'rest', key: 'rest' });
  return rows;
}

export const isListedTask = ({ apart, judge }: Finding): boolean => apart && judge === 'words';

export const isOpen = ({ alarm, restored, dismissed }: Finding): boolean =>
  alarm && restored === null && !dismissed;

/** Each alarm, and the start of each run of missing sentences. */
export function stopsOf({ findings, instructions, inventions }: Words): Stop[] {
  const isLoss = (finding?: Finding): boolean =>
    !!finding && finding.fate !== 'kept' && !finding.slight;
  const inOrder = [...findings.entries()].sort(
    ([, a], [, b]) => Number(isListedTask(a)) - Number(isListedTask(b)) || a.index - b.index,
  );
  return [
    ...inOrder.flatMap(([at, finding]): Stop[] => {
      const before = findings[at - 1];
      const goesOn = isLoss(before) && before?.index === finding.index;
      return finding.alarm || (isLoss(finding) && !goesOn)
        ? [{ list: 'findings', at, alarm: isOpen(finding) }]
        : [];
    }),
    ...instructions.map(({ back, dismissed }, at): Stop => ({
      list: 'instructions',
      at,
      alarm: back === null && !dismissed,
    })),
    ...inventions.map(({ restored, dismissed }, at): Stop => ({
      list: 'inventions',
      at,
      alarm: restored === null && !dismissed,
    })),
  ];
}

/**
 * For each finding, the passage that it is joined to. Several can share one, so a passage goes by
 * the first of them.
 */
export function passagesOf({ findings }: Words): (number | undefined)[] {
  const first = new Map<string, number>();
  return findings.map(({ evidence }, at) => {
    if (!evidence) return undefined;
    const key = `${evidence.index} ${evidence.passage}`;
    return first.get(key) ?? (first.set(key, at), at);
  });
}
