// Generated; see bindings.rs in the service crate.

/** Each request's arguments and reply. */
export interface Requests {
  checkup: [{ session: SessionKey, locale: Locale }, Checkup];
  what_now: [{ session: SessionKey, locale: Locale }, WhatNow];
  costs: [{ session: SessionKey }, Costs];
  preview_report: [{ session: SessionKey, locale: Locale, format: Format, privacy: Privacy, from: number }, TextPage];
  report: [{ session: SessionKey, locale: Locale, format: Format, privacy: Privacy }, Masked];
  mask: [{ session: SessionKey, texts: Array<string>, privacy: Privacy }, Array<Masked>];
  diff: [{ session: SessionKey, compaction: number }, Diff];
  words: [{ session: SessionKey, compaction: number }, Words];
  verdicts: [{ session: SessionKey }, Array<Verdict>];
  judge: [{ session: SessionKey }, null];
  life: [{ session: SessionKey, index: number, part: number }, Array<Stage>];
  knows: [{ session: SessionKey, moment: Moment, phrase: string }, Knowledge];
  index: [Record<string, never>, null];
  search: [{ wanted: Wanted }, Hits];
  overview: [{ scope: Scope }, Overview];
  keep: [{ sessions: Array<SessionKey> }, null];
  earlier_copies: [{ session: SessionKey }, Array<[SessionKey, number]>];
  discard_copy: [{ session: SessionKey }, null];
  installed: [{ project: string | null }, Array<Installed>];
  plan_hook: [{ options: InstallOptions }, Change];
  on_path: [Record<string, never>, OnPath];
  put_on_path: [Record<string, never>, null];
  change_hook: [{ options: InstallOptions, shown: Array<string> }, string | null];
  launched: [Record<string, never>, Opened];
  agents: [Record<string, never>, Array<[string, string]>];
  roots: [Record<string, never>, Array<string>];
  start_screen: [Record<string, never>, StartScreen];
  sessions: [{ scope: Scope, most: number | null, open: SessionKey | null }, SessionList];
  remember: [{ scope: Scope }, null];
  open_sample: [{ locale: Locale }, Opened];
  memory: [{ survey: Survey }, Memory];
  recheck_memory: [{ survey: Survey }, null];
  memory_text: [{ survey: Survey, path: string }, Array<[boolean, string]>];
  drift: [{ session: SessionKey, survey: Survey }, Array<Drift>];
  pulled_by: [{ survey: Survey, path: string }, Array<string>];
  note: [{ session: SessionKey, locale: Locale }, Note];
  memory_lines: [{ session: SessionKey, locale: Locale }, Note];
  handover: [{ session: SessionKey, locale: Locale }, Note];
  dismiss: [{ session: SessionKey, texts: Array<string>, on: boolean }, null];
  dismissals: [{ session: SessionKey }, Array<string>];
  pin: [{ project: string, text: string, on: boolean }, null];
  pins: [{ project: string }, Array<string>];
  offer: [{ session: SessionKey, topic: Topic }, Offer];
  question: [{ session: SessionKey, topic: Topic }, Masked];
  take_answer: [{ session: SessionKey, topic: Topic, answer: string }, null];
  start_asking: [{ session: SessionKey, topic: Topic }, null];
  remove_answer: [{ session: SessionKey, topic: Topic }, null];
  brief: [{ session: SessionKey, before: number }, [Brief | null, Worded | null]];
  clients: [Record<string, never>, Array<Through>];
  spending: [Record<string, never>, Spending];
  stop_asking: [{ session: SessionKey, topic: Topic }, null];
  attempt: [{ session: SessionKey, topic: Topic }, Attempt | null];
  rules: [{ scope: Scope, project: string, agent: string }, Rules];
  keep_rule: [{ project: string, text: string, on: boolean }, null];
  plan_filing: [{ addition: Addition }, Array<string>];
  file_rule: [{ addition: Addition, shown: Array<string> }, null];
  unfile_rule: [{ project: string, rule: string }, null];
  plan_guard: [{ guard: Guard, locale: Locale }, GuardChange];
  try_guard: [{ scope: Scope, guard: Guard }, Array<PastCall>];
  add_guard: [{ guard: Guard, locale: Locale, shown: Array<string> }, null];
  remove_guard: [{ project: string, id: string }, null];
  timeline: [{ session: SessionKey }, Timeline];
  window: [{ session: SessionKey, moment: Moment }, Window];
  families: [{ session: SessionKey, request: number }, [number, Array<[Family, number]>]];
  detail: [{ session: SessionKey, moment: Moment, id: string, from: number }, ItemDetail];
  whole_tile: [{ session: SessionKey, moment: Moment, id: string }, string];
  subagents: [{ session: SessionKey }, Array<Subagent>];
  outline: [{ session: SessionKey }, Outline];
  find: [{ session: SessionKey, text: string }, Array<number>];
  messages: [{ session: SessionKey, indexes: Array<number> }, Array<Message>];
  message_text: [{ session: SessionKey, index: number, from: number }, TextPage];
  whole_message: [{ session: SessionKey, index: number }, string];
  settings: [Record<string, never>, Settings];
  change_settings: [{ patch: Patch }, Settings];
  catalogue: [{ prefers: Array<string> | null }, Catalogue];
  log: [Record<string, never>, [string, string]];
  polling: [Record<string, never>, boolean];
}

export type Action = { 
/**
 * The call's.
 */
index: number, kind: ActionKind, 
/**
 * Its first words, or the name of a server's tool.
 */
command: string, };

export type ActionKind = "commit" | "push" | "merge" | "release" | "deploy" | "publish" | "send" | "delete" | "reset" | "database";

export type Addition = { scope: Scope, project: string, agent: string, path: string, rule: string, words: string, };

export type Advice = { kind: AdviceKind, urgency: Urgency, title: Worded, 
/**
 * Why it matters, and what to do.
 */
detail: Worded, 
/**
 * At stake in one window.
 */
tokens: number | null, 
/**
 * At stake in the whole session, at API prices.
 */
dollars: number | null, 
/**
 * Text to copy: a command, a prompt, a line for a file. May be empty.
 */
remedy: Worded, evidence: Array<Pointer>, 
/**
 * How much further evidence is not listed.
 */
more: number, };

export type AdviceKind = "filling" | "mid-task" | "thrashing" | "huge-output" | "huge-read" | "held-twice" | "thinking" | "start-up" | "exploring" | "rewrites" | "long-pastes" | "images" | "long-reports" | "long-skills" | "hook-output" | "unexplained" | "stale-reads" | "unused-server" | "unused-skills" | "cache-rebuilt" | "corrections" | "recurring-error" | "unrelated-task" | "chat-only-rule" | "long-memory" | "memory-cut" | "repeated-lines" | "contradiction" | "missing-paths" | "idle-globs" | "no-compact-instructions";

export type Applies = { index: number, line: number, 
/**
 * The whole sentences, as the transcript has them.
 */
text: string, kind: Matter, by_user: boolean, 
/**
 * What the user said later that may change it.
 */
later: Array<LaterWords>, dismissed: boolean, pinned: boolean, };

export type Attempt = { "state": "running", since: number, } | { "state": "failed", fault: Fault, };

export type Basis = "measured" | "estimated" | "unrecorded";

export type Brief = { time: number, source: Source, model: string | null, 
/**
 * In the model's order, which has the most important first.
 */
entries: Array<Applies>, thrown_out: number, 
/**
 * The last message that the model saw.
 */
until: number, 
/**
 * How many messages of the user's came after that.
 */
said_since: number, 
/**
 * Nothing at all was said after it, so there is nothing new to ask.
 */
is_current: boolean, };

export type Catalogue = { locale: Locale, source: string, };

export type Category = "system" | "tool-schema" | "listing" | "memory" | "skill" | "summary" | "user" | "image" | "reply" | "thinking" | "edit" | "plan" | "file" | "search" | "command" | "web" | "mcp" | "other-tool" | "subagent" | "reminder" | "unrecorded";

export type Cause = { name: Worded, family: Family, tokens: number, 
/**
 * The file, program or server that makes up a third of it or more.
 */
chiefly: string | null, };

export type Caveat = "provisional" | "earlier-history" | "put-back-unrecorded" | "no-summary" | "kept-unrecorded" | "estimated";

export type Change = { path: string, 
/**
 * Each entry that comes or goes, after its sign. Empty if nothing needs to change.
 */
lines: Array<string>, 
/**
 * There is another status line, and it stays.
 */
keeps_status_line: boolean, warnings: Array<Worded>, 
/**
 * What the user must do afterwards.
 */
next_step: Worded | null, };

export type Checkup = { verdicts: Array<Verdict>, stretches: Array<Stretch>, 
/**
 * The most urgent first, and among equals the most tokens.
 */
findings: Array<Advice>, 
/**
 * Where no loss is known: what else could explain a bad session.
 */
otherwise: Array<Pointer> | null, 
/**
 * The session may well go on, so `what_now` is worth asking.
 */
is_open: boolean, };

export type Choice = { way: Way, name: Worded, 
/**
 * The window's size afterwards.
 */
tokens: number, 
/**
 * At API prices: what the step costs, and what sending that window costs with each request.
 */
dollars_once: number | null, dollars_each: number | null, 
/**
 * Its size, its cost, and what speaks for or against it.
 */
lines: Array<Worded>, };

export type Code = "bad-request" | "refused" | "not-found" | "file" | "stale" | "unusable" | "bug";

export type Conclusion = "hurt" | "failed" | "lost" | "ignored" | "unchecked" | "unreadable" | "mended" | "clear";

export type CopyState = "behind" | "only";

export type Cost = { input: number, output: number, cache_read: number, cache_write: number, };

export type Costs = { 
/**
 * The month of the price table.
 */
as_of: string, 
/**
 * Of the requests that have a price. None if none has.
 */
total: Cost | null, 
/**
 * To a hundredth of a cent, which keeps a long session's message small.
 */
requests: Array<Cost | null>, 
/**
 * Estimates: the request for the summary, which is not recorded, and caching the new window.
 */
compactions: Array<Cost | null>, 
/**
 * By the model's short name.
 */
prices: { [key in string]: Price | null }, };

export type Diff = { line: number, time: number | null, trigger: Trigger, focus: string | null, 
/**
 * The billed sizes of the requests on either side.
 */
before: number | null, after: number | null, summary: number | null, 
/**
 * Every item of the window before, those not yet sent included.
 */
items: Array<Routed>, 
/**
 * Every item of the window after; the route is the one it came by.
 */
arrivals: Array<Routed>, caveats: Array<Caveat>, };

export type Doer = "user" | "assistant" | "tool";

export type Drift = { path: string, 
/**
 * Each line after `+`, `-` or a space. Empty if nothing changed, or the old text is not recorded.
 */
lines: Array<string>, recorded: boolean, 
/**
 * It was edited during the session, and the model still has the old text.
 */
stale: boolean, };

export type Estimate = { tokens: number, 
/**
 * At API prices. None for a model with no known price.
 */
dollars: number | null, 
/**
 * The model whose price that is.
 */
model: string, };

export type Event = { "name": "opened", "payload": Opened } | { "name": "changed", "payload": { 
/**
 * Those that changed, of the ones that any page has asked about.
 */
sessions: Array<SessionKey>, 
/**
 * A memory file changed too.
 */
memory: boolean, } } | { "name": "polling", "payload": boolean } | { "name": "alert", "payload": { session: SessionKey, 
/**
 * The session's.
 */
title: Worded, 
/**
 * It holds no transcript text.
 */
text: Worded, leads_to: Lead, } } | { "name": "stored", "payload": null } | { "name": "reviewed", "payload": null } | { "name": "indexing", "payload": [number, number] } | { "name": "reading", "payload": [number, number] };

export type EventKind = "compaction" | "failed-compaction" | "clearing" | "drop" | "rewind" | "model-switch";

export type Evidence = { 
/**
 * None for a file from the disk.
 */
index: number | null, source: Worded, passage: string, };

export type Family = "unrecorded" | "setup" | "memory" | "summary" | "you" | "assistant" | "files" | "commands" | "external" | "agents" | "reminders";

export type Fate = "kept" | "cut" | "gone" | "unknown";

export type Fault = { code: Code, message: Worded, };

export type FileKind = "managed" | "user" | "ancestor" | "project" | "local" | "rule" | "nested" | "import" | "auto-memory" | "topic" | "skill" | "agent" | "settings";

export type FileLine = { label: string, line: number, text: string, 
/**
 * The file is sent again after a compaction.
 */
returns: boolean, };

export type Finding = { index: number, 
/**
 * Its place in its message, or in the list of tasks.
 */
part: number, line: number, time: number | null, kind: Kind, 
/**
 * An answer has its question before it.
 */
text: string, fate: Fate, route: WordRoute, lack: Lack | null, 
/**
 * The passage that has it, or the nearest.
 */
evidence: Evidence | null, 
/**
 * It says nothing by itself, as "yes" does.
 */
slight: boolean, 
/**
 * What the user said later that may change it.
 */
later: Array<LaterWords>, alarm: boolean, 
/**
 * Who gave it its fate.
 */
judge: Judge, 
/**
 * A model's own words on why it matters. Untrusted, and never part of a note.
 */
why: string | null, 
/**
 * It is no sentence of one of the diff's messages: an open task, or a review's quotation.
 */
apart: boolean, by_user: boolean, 
/**
 * The later message, note or hook that brought it back into the window.
 */
restored: number | null, dismissed: boolean, 
/**
 * The hook gives it back after every compaction.
 */
pinned: boolean, 
/**
 * For a lost prohibition: the lasting action that it names, which came while it was missing.
 */
broken_by: Step | null, };

export type Format = "html" | { "markdown": number };

export type Gain = { text: Worded, 
/**
 * The room that it would have bought.
 */
tokens: number, };

export type Guard = { agent: string, project: string, target: GuardTarget, 
/**
 * The user is asked, and can allow the call.
 */
asks: boolean, 
/**
 * The rule that it keeps, in the user's words. It stays in ctxscope's own files.
 */
reason: string, };

export type GuardChange = { 
/**
 * As it will be stored.
 */
guard: Guard, 
/**
 * The file that changes, if any does, and then each line after its sign.
 */
path: string | null, lines: Array<string>, 
/**
 * Sentences on what it does not catch, and on what the user must do.
 */
limits: Array<Worded>, };

export type GuardList = { guards: Array<ListedGuard>, 
/**
 * The user's own rules in the clients' settings.
 */
others: Array<UserRule>, };

export type GuardTarget = { "kind": "command", "pattern": string } | { "kind": "edit", "pattern": string } | { "kind": "read", "pattern": string };

export type Happened = "message" | "action" | "ran-again" | "read-again" | "language";

export type Happening = { kind: Happened, 
/**
 * What it repeats from before the compaction.
 */
earlier: number | null, 
/**
 * What a file cost to read again.
 */
tokens: number, 
/**
 * The user had not spoken since the compaction.
 */
unprompted: boolean, 
/**
 * For a change of language, which quotes nothing: what there is to say about it.
 */
switch: Worded | null, index: number, line: number, time: number | null, text: string, by: Doer, };

export type Harm = { kind: HarmKind, judge: Judge, 
/**
 * What had been said or done before the compaction.
 */
said: Step, 
/**
 * `Kept` if the agent still had it, so that the compaction is not to blame.
 */
fate: Fate, did: Step | null, again: Step | null, };

export type HarmKind = "broken" | "repeated" | "redone";

export type Hit = { key: SessionKey, title: Worded, project: string, index: number, line: number, time: number | null, category: Category, 
/**
 * It was in the window when the session ended.
 */
held: boolean, text: Array<[Mark, string]>, 
/**
 * The best match, as the message has it.
 */
words: string, };

export type Hits = { hits: Array<Hit>, 
/**
 * How many come before these.
 */
first: number, 
/**
 * On all pages, and how many of those have the whole phrase.
 */
total: number, exact: number, 
/**
 * Why some may be missing.
 */
warning: Worded | null, };

export type InstallOptions = { agent: string, 
/**
 * None for all of the user's projects.
 */
project: string | null, 
/**
 * False to uninstall.
 */
install: boolean, replace_status_line: boolean, 
/**
 * That of the lines which show the change.
 */
locale: Locale, };

export type Installed = { agent: string, agent_name: string, part: Part, setups: Array<Setup>, 
/**
 * It is set up, in a way that can run.
 */
works: boolean, 
/**
 * In any project.
 */
last_ran: number | null, 
/**
 * What the user must still do, while it has never run.
 */
next_step: Worded | null, 
/**
 * It can be installed for one project alone.
 */
by_project: boolean, };

export type Instruction = { 
/**
 * That of its tile in the window before.
 */
id: TileId, 
/**
 * Its path, as a reader in the project would write it.
 */
label: string, 
/**
 * The first request that held it again, before the next compaction.
 */
back: number | null, dismissed: boolean, };

export type Invention = { line: string, text: string, 
/**
 * A note has withdrawn it.
 */
restored: number | null, dismissed: boolean, };

export type ItemDetail = { why: Worded, time: number | null, 
/**
 * How many requests held it.
 */
requests: number | null, text: TextPage, 
/**
 * A data URL, for an image that is small enough to send.
 */
image: string | null, };

export type Judge = "words" | "model";

export type Kind = "rule" | "correction" | "decision" | "request" | "fact" | "paste" | "task";

export type Knowledge = { presence: Presence, sentence: Worded, 
/**
 * Those in the window first.
 */
sightings: Array<Sighting>, 
/**
 * How many further ones are not listed.
 */
more: number, };

export type Lack = "number" | "same-number" | "same-sense" | "same-word" | "question" | "condition" | "detail" | "openness";

export type LaterWords = { index: number, line: number, time: number | null, text: string, };

export type Lead = "what-now" | { "compaction": number };

export type LimitSource = "user" | "session" | "client" | "usual" | "assumed" | "unknown";

export type Limits = { 
/**
 * The model of the last request, under which a correction is stored.
 */
model: string, window: number, window_source: LimitSource, auto_compact: number, auto_compact_source: LimitSource, };

export type ListedGuard = { id: string, guard: Guard, 
/**
 * The client's own rule, unless the hook keeps it.
 */
rule: string | null, 
/**
 * Its rule is still in the settings, or the hook is installed.
 */
is_in_force: boolean, };

export type Loads = "start" | "on-demand" | "never";

export type Locale = "en" | "uk" | "ru";

export type Mark = "around" | "said";

export type Marker = { 
/**
 * The first request after it; the number of requests if there is none yet.
 */
request: number, 
/**
 * The first item after it.
 */
item: number, time: number | null, trigger: Trigger | null, 
/**
 * A compaction's focus text, or the model switched to.
 */
detail: string | null, kind: EventKind, line: number, 
/**
 * Window sizes on either side, where a request gives them.
 */
before: number | null, after: number | null, };

export type Masked = string;

export type Matter = "rule" | "task" | "decision" | "rejected" | "finding" | "fact";

export type Memory = { folder: string, 
/**
 * In load order.
 */
files: Array<MemoryFile>, 
/**
 * The names of configured MCP servers, and nothing else about them.
 */
servers: Array<string>, 
/**
 * Changes whenever a file does.
 */
stamp: string, };

export type MemoryFile = { path: string, label: string, kind: FileKind, loads: Loads, reason: Worded, 
/**
 * Of `text`.
 */
tokens: number, 
/**
 * The same by heading. Empty for a file with fewer than two.
 */
sections: Array<[string, number]>, 
/**
 * It is in the first window after a compaction.
 */
returns: boolean, 
/**
 * What is wrong with the file or odd about it.
 */
problems: Array<Worded>, };

export type Message = { index: number, line: number, category: Category, family: Family, origin: Origin, label: Worded, tool: string | null, failed: boolean, time: number | null, tokens: number, 
/**
 * The first request that could hold it.
 */
since: number, 
/**
 * On a summary, which compaction it belongs to, from 0.
 */
compaction: number | null, text: TextPage, 
/**
 * On a message of the user's.
 */
turn: Turn | null, };

export type MessageDiff = { index: number, line: number, time: number | null, origin: Origin, 
/**
 * It is from before an earlier compaction, and this one took more of what was left of it.
 */
earlier: boolean, fate: Fate, route: WordRoute, 
/**
 * As it stood at the compaction.
 */
turn: Turn, 
/**
 * The whole text in pieces, each with its place in `Words::findings` if it was compared.
 */
pieces: Array<[Piece, Worded, number | null]>, };

export type ModelSettings = { window: number | null, auto_compact: number | null, price: Price | null, };

export type Moment = { "request": number } | { "before": number } | { "after": number } | "now";

export type NextMessage = { index: number, opening: string, };

export type Note = { 
/**
 * Empty if there is nothing to say.
 */
text: Masked, tokens: number, 
/**
 * All that it could hold.
 */
entries: Array<NoteEntry>, };

export type NoteEntry = { about: Worded, 
/**
 * For a message of the user's.
 */
turn: Turn | null, sentences: Array<NoteSentence>, };

export type NoteSentence = { 
/**
 * The words under which it is dismissed.
 */
text: string, dismissed: boolean, 
/**
 * The note has it.
 */
quoted: boolean, };

export type Notifications = { filling: boolean, 
/**
 * In percent of the window.
 */
level: number, compaction: boolean, };

export type Offer = { estimate: Estimate, shortened: boolean, client: Through | null, 
/**
 * Why there is none.
 */
obstacle: Worded | null, };

export type OnPath = { "at": string } | { "maybe": string } | "no";

export type Opened = { 
/**
 * None to show the list of projects.
 */
scope: Scope | null, is_sample: boolean, error: Worded | null, };

export type Origin = "typed" | "queued" | "channel" | "plan" | "slash-command" | "rejection" | "answer" | "briefing" | "user-command" | "reply" | "call" | "result" | "startup" | "on-demand" | "attached" | "put-back" | "pointer" | "compaction" | "hook" | "note" | "notice" | "client";

export type Outcome = { 
/**
 * Those that were edited.
 */
files: Array<string>, 
/**
 * Those that succeeded.
 */
actions: Array<Action>, 
/**
 * The gist of the last reply, in its own words.
 */
reply: string | null, };

export type Outline = { items: number, 
/**
 * The items that the user or the assistant said, and the summaries.
 */
spoken: Array<number>, };

export type Overview = { 
/**
 * The oldest first.
 */
sessions: Array<Standing>, requests: number, compactions: number, 
/**
 * One sentence.
 */
conclusion: Worded, files: Array<Tally>, commands: Array<Tally>, };

export type Own = string;

export type Part = "hook" | "status-line" | "server";

export type PastCall = { session: SessionKey, index: number, line: number, time: number | null, text: string, };

export type Patch = Record<string, unknown>;

export type Piece = "plain" | "heading" | "question" | "paste";

export type Pointer = { label: Worded, 
/**
 * In the transcript.
 */
line: number | null, target: Target, };

export type Presence = "held" | "reworded" | "contradicted" | "named-only" | "left" | "unsure" | "later" | "never";

export type Price = { input: number, output: number, write_5m: number, write_1h: number, read: number, };

export type Privacy = { level: PrivacyLevel, 
/**
 * Further words to hide.
 */
hidden: Array<string>, };

export type PrivacyLevel = "masked" | "unmasked" | "sizes-only";

export type Problem = { line: number, message: Worded, 
/**
 * Ordinary in real files, and nothing is missing because of it.
 */
quiet: boolean, };

export type Project = { path: string, name: Worded, 
/**
 * Its latest transcript, by which it is opened if the path is unknown and so empty.
 */
newest: string, sessions: number, compactions: number, ended: number | null, };

export type ReviewSettings = { 
/**
 * The id of the agent through which every question goes. None for each session's own.
 */
through: string | null, 
/**
 * For Claude Code. None leaves it to the client.
 */
model: string | null, 
/**
 * Review each new compaction of a running session, without asking.
 */
automatic: boolean, 
/**
 * The hook asks for a brief before each compaction.
 */
briefs: boolean, 
/**
 * The most times a day that the user's model is asked.
 */
daily_limit: number, };

export type Reviewer = { time: number, source: Source, model: string | null, 
/**
 * How many of the user's messages have followed since it was made.
 */
unseen: number, };

export type Revision = number;

export type Route = "still-there" | "reloaded" | "verbatim" | "reattached" | "cut-short" | "summarised" | "named-only" | "unknown" | "dropped" | "new";

export type Routed = { route: Route, fate: Fate, 
/**
 * How much of it is in the window after, from 0 to 1, where that was measured.
 */
share: number | null, id: TileId, 
/**
 * Its place in the conversation.
 */
index: number | null, line: number | null, category: Category, family: Family, origin: Origin, label: Worded, 
/**
 * The file, program or server that it belongs with.
 */
group: Worded | null, tokens: number, basis: Basis, 
/**
 * Smaller than its text, because the bill has no room for it: the client probably cleared it.
 */
shrunk: boolean, 
/**
 * The transcript lacks it; its text is that of the file today.
 */
from_disk: boolean, 
/**
 * The request with which it first came.
 */
since: number, };

export type Rule = { text: string, 
/**
 * Only its wording makes it look like a rule.
 */
is_suggestion: boolean, 
/**
 * The user typed or ticked it in the list of rules.
 */
is_own: boolean, is_pinned: boolean, file: FileLine | null, 
/**
 * It was added to that file from here, which can be undone.
 */
was_filed: boolean, 
/**
 * The id of its guard.
 */
guard: string | null, proposal: GuardTarget | null, 
/**
 * One for each session, the oldest first.
 */
said: Array<RulePlace>, 
/**
 * The index of each is that of a compaction.
 */
lost: Array<RulePlace>, broken: Array<RulePlace>, 
/**
 * What the user said later that may change it.
 */
later: Array<string>, contradicted_by: FileLine | null, };

export type RulePlace = { session: SessionKey, index: number, time: number | null, text: string, is_command: boolean, };

export type Rules = { 
/**
 * The broken ones first, and then the lost.
 */
rules: Array<Rule>, 
/**
 * Lines of memory files that contradict each other.
 */
conflicts: Array<[FileLine, FileLine]>, guards: GuardList, 
/**
 * The latest session of the agent in question, through which a model is asked.
 */
newest: SessionKey | null, 
/**
 * When a model last looked for rules.
 */
asked: number | null, 
/**
 * The project's own memory file, and then the others that a rule can be added to.
 */
files: Array<string>, };

export type Running = { summary: SessionSummary, 
/**
 * The size of its last request, and that of its window if it is known.
 */
tokens: number, window: number | null, };

export type Scope = { "kind": "folder", "path": string } | { "kind": "transcript", "path": string };

export type SessionKey = string;

export type SessionList = { sessions: Array<SessionSummary>, 
/**
 * Of the whole project, and how many of those will soon be deleted and have no copy.
 */
total: number, expiring: number, 
/**
 * The kept copy of the open session, if its transcript is gone.
 */
copy: SessionKey | null, 
/**
 * A message for each file or folder that could not be read.
 */
unreadable: Array<Worded>, };

export type SessionSummary = { key: SessionKey, revision: Revision, id: string, agent: string, project: string, 
/**
 * Empty where nothing gives one.
 */
title: string, branch: string | null, parent: string | null, started: number | null, ended: number | null, requests: number, compactions: number, 
/**
 * That of its last request.
 */
model: string | null, peak: number, 
/**
 * The client records no sizes.
 */
estimated: boolean, 
/**
 * The window's size over the session, in percent of the peak.
 */
spark: Array<number>, 
/**
 * The most pressing of its compactions' conclusions. None until those have been judged.
 */
conclusion: Conclusion | null, 
/**
 * When the client will delete its transcript.
 */
expires: number | null, 
/**
 * We have a copy of it.
 */
kept: boolean, copy: CopyState | null, };

export type Settings = { 
/**
 * What was open when the app was last used.
 */
last_scope: Scope | null, 
/**
 * Config folders besides the usual ones.
 */
folders: Array<string>, 
/**
 * Stands for `CLAUDE_CONFIG_DIR` where that is not set.
 */
claude_folder: string | null, 
/**
 * Where each project folder that has moved is now, by the path that its transcripts record.
 */
moved: { [key in string]: string }, theme: Theme, 
/**
 * None follows the system.
 */
language: Locale | null, notifications: Notifications, 
/**
 * Check files every few seconds, where the system's notices of changes do not arrive.
 */
poll: boolean, review: ReviewSettings, 
/**
 * The most tokens that the hook puts back at once. None for the usual.
 */
hook_budget: number | null, 
/**
 * After an automatic compaction, a lasting action needs the user’s yes until they speak again.
 */
pause: boolean, 
/**
 * Corrections, by the model's short name.
 */
models: { [key in string]: ModelSettings }, };

export type Setup = { "by": "entry", file: string, moved: boolean, outdated: boolean, project: string | null, } | { "by": "plugin", file: string, } | { "by": "server-list" };

export type Sighting = { index: number | null, line: number | null, category: Category, label: Worded, held: boolean, text: Array<[Mark, string]>, };

export type Source = "client" | "pasted" | "sample";

export type Speaker = "user" | "assistant" | "summary" | "tool";

export type Spending = { today: Sum, 
/**
 * The last 30 days.
 */
month: Sum, };

export type Stage = { compaction: number, fate: Fate, lack: Lack | null, 
/**
 * The message that said it again before the next compaction.
 */
said_again: number | null, };

export type Standing = { key: SessionKey, 
/**
 * The first request, less the conversation. None where the file starts in the middle.
 */
startup: number | null, 
/**
 * The earlier session that it was forked or resumed from.
 */
continues: SessionKey | null, 
/**
 * These leave out what it shares with that one. The cost is None if a price is not known.
 */
dollars: number | null, millis: number, 
/**
 * The number of each compaction, from 0, its time and its losses.
 */
compactions: Array<[number, number | null, number]>, };

export type StartScreen = { projects: Array<Project>, running: Array<Running>, 
/**
 * The latest sessions that have a compaction.
 */
compacted: Array<SessionSummary>, };

export type Status = "lost" | "no-alarm" | "unreadable" | "clear";

export type Step = { index: number, line: number, time: number | null, text: string, by: Doer, };

export type Stretch = { 
/**
 * The compaction that ended it.
 */
until: number | null, requests: number, 
/**
 * Without long pauses.
 */
millis: number, 
/**
 * The size of its first request.
 */
opening: number, 
/**
 * Its largest request, which the causes are of, and that one's size.
 */
peak: number, tokens: number, causes: Array<Cause>, 
/**
 * None where no change would have bought much.
 */
change: Gain | null, };

export type Subagent = { label: Worded, call: number, reports: Array<number>, 
/**
 * What its task and its reports take in the parent's window.
 */
parent_tokens: number, 
/**
 * None where no transcript of it is found.
 */
session: SessionKey | null, };

export type Sum = { runs: number, dollars: number, };

export type Survey = { folder: string, agent: string, 
/**
 * Whose tokens to count in.
 */
model: string | null, };

export type Tally = { label: string, tokens: number, times: number, 
/**
 * The latest occurrence.
 */
key: SessionKey, index: number, };

export type Target = { "message": number } | { "request": number } | { "compaction": number } | { "file": string };

export type TextPage = { text: string, 
/**
 * Where the next page starts, in bytes.
 */
next: number | null, total_bytes: number, };

export type Theme = "system" | "light" | "dark";

export type Through = { agent: string, name: string, program: string, 
/**
 * Who pays, as a sentence.
 */
payer: Worded, takes_chosen_model: boolean, };

export type Tile = { id: TileId, 
/**
 * Its place in the conversation.
 */
index: number | null, line: number | null, category: Category, family: Family, origin: Origin, label: Worded, 
/**
 * The file, program or server that it belongs with.
 */
group: Worded | null, tokens: number, basis: Basis, 
/**
 * Smaller than its text, because the bill has no room for it: the client probably cleared it.
 */
shrunk: boolean, 
/**
 * The transcript lacks it; its text is that of the file today.
 */
from_disk: boolean, 
/**
 * The request with which it first came.
 */
since: number, };

export type TileId = string;

export type Timeline = { 
/**
 * Changes whenever the file does.
 */
revision: Revision, 
/**
 * Its file was deleted after it was read.
 */
gone: boolean, ended: number | null, agent: Own, title: Worded, project: string, branch: string | null, client_version: string | null, models: Array<string>, 
/**
 * Where this agent keeps a project's rules.
 */
memory_file: Own, limits: Limits, 
/**
 * The client records no sizes.
 */
estimated: boolean, tokens: Array<number>, 
/**
 * Seconds since 1970. Never decreasing, although a transcript's clock can.
 */
times: Array<number>, 
/**
 * For each family that occurs, its tokens in each request.
 */
layers: Array<[Family, Array<number>]>, 
/**
 * Requests on a branch that the user rewound.
 */
abandoned: Array<number>, markers: Array<Marker>, 
/**
 * The first request after each prompt, and the prompt's first words.
 */
prompts: Array<[number, string]>, 
/**
 * The requests that grew by much: by how much, and the largest thing that came in.
 */
jumps: Array<[number, number, Worded]>, 
/**
 * How many rows their list has.
 */
subagents: number, problems: Array<Problem>, 
/**
 * Where the bill and the rebuilt window part ways.
 */
mismatch: Worded | null, 
/**
 * What to say in the place of compactions, if there are none.
 */
without_compaction: Worded, };

export type Topic = { "review": number } | { "brief": number } | { "rules": null };

export type Trigger = "auto" | "manual";

export type Turn = { state: TurnState, outcome: Outcome, 
/**
 * For an interrupted turn, the user's next message.
 */
next: NextMessage | null, };

export type TurnState = "open" | "interrupted" | "answered";

export type Urgency = "low" | "medium" | "high";

export type UserRule = { asks: boolean, text: string, file: string, };

export type Verdict = { conclusion: Conclusion, status: Status, 
/**
 * The alarms that are neither put back nor dismissed.
 */
alarms: number, 
/**
 * None where only words have judged.
 */
reviewer: Reviewer | null, 
/**
 * The conclusion as a sentence.
 */
headline: Worded, 
/**
 * What it rests on, and what else was found.
 */
detail: Worded, 
/**
 * The sizes, and what became of the user's messages.
 */
counts: Worded, };

export type Wanted = { text: string, project: Scope | null, session: SessionKey | null, speaker: Speaker | null, 
/**
 * From 0.
 */
page: number, };

export type Way = "go-on" | "compact" | "afresh";

export type WhatNow = { fullness: Worded, 
/**
 * For how long the window will do.
 */
outlook: Worded | null, is_good_moment: boolean, 
/**
 * The reason for that.
 */
moment: Worded, choices: [Choice, Choice, Choice], suggested: Way, 
/**
 * It names what still applies, where the agent takes that.
 */
compact_command: Masked, clear_command: string, };

export type Window = { 
/**
 * None for a window that was never sent.
 */
request: number | null, tokens: number, tiles: Array<Tile>, };

export type WordRoute = "verbatim" | "reworded" | "condensed" | "gone" | "other-language" | "unreadable";

export type Worded = string;

export type Words = { 
/**
 * The compaction's.
 */
line: number, verdict: Verdict, messages: Array<MessageDiff>, 
/**
 * In the order they were said, and then those that stand apart.
 */
findings: Array<Finding>, inventions: Array<Invention>, instructions: Array<Instruction>, 
/**
 * The summary, the kept messages, and what a hook or a note put back at once.
 */
texts: Array<[number, Worded]>, afterwards: Array<Happening>, 
/**
 * The chains of what went wrong, the worst first.
 */
harms: Array<Harm>, 
/**
 * Each thing that a review found to have gone wrong.
 */
consequences: Array<Harm>, };
