/** The app's commands and events. This is the only file that knows about Tauri. */
import { invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import { t } from './phrase';
import type * as T from './types';

type Of<More = unknown> = { session: T.SessionRef } & More;
type Nothing = Record<string, never>;

/** Each command's arguments and answer. */
export interface Commands {
  launched: [Nothing, T.Opened];
  roots: [Nothing, string[]];
  projects: [Nothing, T.Project[]];
  sessions: [{ scope: T.Scope }, T.Listing];
  choose: [{ transcript: boolean }, null];
  open_sample: [Nothing, T.Opened];
  timeline: [Of, T.Timeline];
  window: [Of<{ moment: T.Moment }>, T.Window];
  detail: [Of<{ moment: T.Moment; id: string; from: number }>, T.ItemDetail];
  copy_tile: [Of<{ moment: T.Moment; id: string }>, null];
  diff: [Of<{ compaction: number }>, T.Diff];
  words: [Of<{ compaction: number }>, T.Words];
  verdicts: [Of, T.Verdict[]];
  life: [Of<{ index: number; part: number }>, T.Stage[]];
  knows: [Of<{ moment: T.Moment; phrase: string }>, T.Knowledge];
  note: [Of<{ wish: T.NoteWish }>, T.Note];
  memory_lines: [Of<{ wish: T.NoteWish }>, T.Note];
  handover: [Of, T.Note];
  dismiss: [Of<{ text: string; on: boolean }>, null];
  pin: [{ project: string; text: string; on: boolean }, null];
  save_text: [{ name: string; text: string }, string | null];
  memory: [{ folder: string; agent: T.Agent; model: string | null }, T.Memory];
  memory_text: [{ path: string }, [boolean, string][]];
  drift: [Of, T.Drift[]];
  pulled_by: [{ folder: string; agent: T.Agent; path: string }, string[]];
  checkup: [Of, T.Advice[]];
  costs: [Of, T.Costs];
  plan_hook: [{ wish: T.Wish }, T.Change];
  change_hook: [{ wish: T.Wish; shown: string[] }, string | null];
  pins: [{ project: string }, string[]];
  polling: [Nothing, boolean];
  index: [Nothing, null];
  search: [{ query: string }, T.Hit[]];
  overview: [{ scope: T.Scope }, T.Overview];
  keep: [{ paths: string[] }, null];
  discard_copy: [{ path: string }, null];
  preview_report: [Of<{ format: T.Format; privacy: T.Privacy; from: number }>, T.TextPage];
  save_report: [Of<{ format: T.Format; privacy: T.Privacy }>, string | null];
  mask: [{ texts: string[]; privacy: T.Privacy }, string[]];
  save_picture: [{ png: number[] }, string | null];
  phrases: [Nothing, T.Phrases];
  copy_message: [Of<{ index: number }>, null];
  outline: [Of, T.Outline];
  messages: [Of<{ indexes: number[] }>, T.Message[]];
  message_text: [Of<{ index: number; from: number }>, T.TextPage];
  settings: [Nothing, T.Settings];
  save_settings: [{ settings: T.Settings }, T.Settings];
  copy: [{ text: string }, null];
}

interface Events {
  opened: T.Opened;
  /** The open transcripts that changed, and whether a memory file did. */
  changed: { open: string[]; memory: boolean };
  polling: boolean;
  alert: string;
  /** Files indexed so far, and in all; zeros when it is done. */
  indexing: [number, number];
  /** Files read so far, and in all. */
  reading: [number, number];
}

export type Command = keyof Commands;

/** Stand-ins for commands. Undefined is no answer. */
export type Answers = { [C in Command]?: (args: Commands[C][0]) => Commands[C][1] | undefined };
let standIns: Answers | undefined;

/** For an exported report, which has no app behind it. */
export function answerWith(answers: Answers): void {
  standIns = answers;
}

/** Rejects with a message for the user. */
export function ask<C extends Command>(command: C, args: Commands[C][0]): Promise<Commands[C][1]> {
  if (!standIns) return invoke(command, args);
  const answer = standIns[command]?.(args);
  return answer === undefined
    ? Promise.reject(t('This is not in the report.'))
    : Promise.resolve(answer);
}

/** Returns a function that stops listening. */
export function on<E extends keyof Events>(
  event: E,
  handle: (payload: Events[E]) => void,
): () => void {
  const listening = listen<Events[E]>(event, ({ payload }) => handle(payload));
  return () => void listening.then((stop) => stop());
}
