/** The user's changes to a note, which are carried over whenever the note itself changes. */
import { diff3Merge } from 'node-diff3';

export type NoteStyle = 'note' | 'memory_lines' | 'handover';

export interface Edit {
  /** The note that the user started from. */
  base: string;
  text: string;
}

const words = (text: string): string[] => text.match(/\s*\S+|\s+/g) ?? [];

/** Where both changed the same words, the note wins: a dismissed sentence must not stay. */
export function edited(note: string, edit: Edit | undefined): string {
  if (!edit) return note;
  if (edit.base === note) return edit.text;
  return diff3Merge(words(edit.text), words(edit.base), words(note))
    .flatMap(({ ok, conflict }) => ok ?? (conflict?.o.length ? conflict.b : both(conflict)))
    .join('');
}

/** Each added words at the same place. */
const both = (added?: { a: string[]; b: string[] }): string[] => [
  ...(added?.b ?? []),
  ...(added?.a ?? []),
];
