/** The name and the plain-words meaning of each value that the core can send. */
import { t } from './phrase';
import type {
  Basis,
  Category,
  Caveat,
  Conclusion,
  EventKind,
  Family,
  Fate,
  Route,
  Trigger,
  TurnState,
} from './types';

export type Tone = 'good' | 'doubt' | 'bad' | 'neutral';
export interface Term {
  name: string;
  meaning: string;
}
export interface Outcome extends Term {
  tone: Tone;
  symbol: string;
}

const term = (name: string, meaning: string): Term => ({ name, meaning });
export const outcome = (tone: Tone, symbol: string, name: string, meaning: string): Outcome => ({
  tone,
  symbol,
  name,
  meaning,
});

export const hue = (family: Family): string => `var(--${family})`;

export const families = (): Record<Family, Term> => ({
  unrecorded: term(
    t('Unrecorded'),
    t('Billed for this request, but not written in the transcript.'),
  ),
  setup: term(
    t('Setup'),
    t('The instructions and tool descriptions that the client sends every time.'),
  ),
  memory: term(t('Memory'), t('The agent’s instruction files, and the skills in use.')),
  summary: term(t('Summary'), t('What stands in for the conversation before the last compaction.')),
  you: term(t('You'), t('What you typed or pasted.')),
  assistant: term(
    t('Assistant'),
    t('What the assistant wrote: replies, thinking, edits and plans.'),
  ),
  files: term(t('Files'), t('Files that the assistant read, and its searches in them.')),
  commands: term(t('Commands'), t('Commands that were run, and what they printed.')),
  external: term(t('Web and MCP'), t('What came from the web and from connected tools.')),
  agents: term(t('Subagents'), t('Tasks given to helper agents, and their reports.')),
  reminders: term(
    t('Reminders'),
    t('Notes that the client or a hook slipped into the conversation.'),
  ),
});

export const categories = (): Record<Category, string> => ({
  system: t('System prompt'),
  'tool-schema': t('Tool schemas'),
  listing: t('Skill and agent lists'),
  memory: t('Memory files'),
  skill: t('Skills'),
  summary: t('Summary'),
  user: t('Your words'),
  image: t('Images'),
  reply: t('Replies'),
  thinking: t('Thinking'),
  edit: t('Edits'),
  plan: t('Plans and tasks'),
  file: t('Files read'),
  search: t('Searches'),
  command: t('Command output'),
  web: t('Web'),
  mcp: t('MCP results'),
  'other-tool': t('Other tools'),
  subagent: t('Subagent reports'),
  reminder: t('Hooks and reminders'),
  unrecorded: t('Unrecorded'),
});

export const categoryMeanings = (): Record<Category, string> => ({
  system: t('The client’s standing instructions to the model.'),
  'tool-schema': t('The description of each tool that the model may call.'),
  listing: t('One line about each skill, agent or tool that can be loaded.'),
  memory: t('The agent’s instruction files.'),
  skill: t('The full text of a skill or command that was used.'),
  summary: t('What stands in for the conversation before the last compaction.'),
  user: t('What you typed or pasted.'),
  image: t('Pictures that you attached or a tool returned.'),
  reply: t('What the assistant wrote to you.'),
  thinking: t('The assistant’s reasoning before it answered. It stays in the window.'),
  edit: t('The old and the new text of each change to a file.'),
  plan: t('The assistant’s plans and to-do lists.'),
  file: t('The content of files that the assistant opened.'),
  search: t('What was found by searching in files.'),
  command: t('Commands that were run, and what they printed.'),
  web: t('Web pages and web search results.'),
  mcp: t('Answers from connected services, such as an issue tracker.'),
  'other-tool': t('Calls to any other tool, and their results.'),
  subagent: t('Tasks given to helper agents, and their reports.'),
  reminder: t('Notes that the client or a hook slipped into the conversation.'),
  unrecorded: t('Billed for this request, but not written in the transcript.'),
});

export const bases = (): Record<Basis, Term> => ({
  measured: term(t('measured'), t('Its share of how much the bill grew when it came in.')),
  estimated: term(
    t('estimated'),
    t('Counted from its text; usually within a tenth of the true size.'),
  ),
  unrecorded: term(
    t('unrecorded'),
    t('The part of the bill that nothing in the transcript explains.'),
  ),
});

export const fates = (): Record<Fate, Outcome> => ({
  kept: outcome('good', '✓', t('kept'), t('The window after the compaction still has it.')),
  cut: outcome(
    'doubt',
    '◐',
    t('cut'),
    t('Only a part of it is in the window after the compaction.'),
  ),
  gone: outcome('bad', '✕', t('gone'), t('Nothing in the window after the compaction matches it.')),
  unknown: outcome(
    'neutral',
    '?',
    t('cannot tell'),
    t('The transcript does not record enough to say.'),
  ),
});

export const turnStates = (): Record<TurnState, Outcome> => ({
  open: outcome(
    'doubt',
    '○',
    t('Not answered yet.'),
    t('The agent was still working on this, or had not begun.'),
  ),
  interrupted: outcome(
    'neutral',
    '■',
    t('Interrupted.'),
    t('You stopped the agent before it had finished.'),
  ),
  answered: outcome(
    'neutral',
    '↳',
    t('Answered.'),
    t('The agent ended its turn. That does not prove that the work is done.'),
  ),
});

/** The detail behind an item's fate. */
export const routes = (): Record<Route, Term> => ({
  'still-there': term(
    t('still there'),
    t('Sent with every request; a compaction does not touch it.'),
  ),
  reloaded: term(
    t('reloaded from disk'),
    t('Read from its file again, so the text may have changed.'),
  ),
  verbatim: term(t('word for word'), t('In the window after, word for word.')),
  reattached: term(t('re-attached'), t('The client put the file or skill back.')),
  'cut-short': term(t('cut short'), t('Put back, but only its beginning.')),
  summarised: term(t('summarised'), t('A fair share of its distinctive words is in the summary.')),
  'named-only': term(t('named only'), t('Its path or command is mentioned, but not its content.')),
  unknown: term('', t('The transcript does not record enough to say.')),
  dropped: term('', t('Nothing of it is in the window after.')),
  new: term(t('new'), t('Not in the window before.')),
});

export const caveats = (): Record<Caveat, Term> => ({
  provisional: term(
    t('Provisional'),
    t(
      'No request has followed this compaction yet. The window after is built from the summary, the kept messages and the attachments.',
    ),
  ),
  'earlier-history': term(
    t('Incomplete'),
    t('The conversation began before this file, so the diff is incomplete.'),
  ),
  'put-back-unrecorded': term(
    t('Files put back: unknown'),
    t(
      'This client version does not record what it put back. Up to five recent files, the skills in use and the plan may have returned.',
    ),
  ),
  'kept-unrecorded': term(
    t('Kept messages: unknown'),
    t(
      'This client does not record which messages it keeps beside the summary. Some that are shown as gone may have stayed.',
    ),
  ),
  estimated: term(
    t('Sizes are estimates'),
    t('This client records no sizes. All are estimates from the length of the text.'),
  ),
  'no-summary': term(
    t('No summary to read'),
    t('The summary is missing or encrypted, so nothing could be judged against it.'),
  ),
});

export const events = (): Record<EventKind, Term & { symbol: string }> => ({
  compaction: {
    symbol: '',
    ...term(t('Compaction'), t('The conversation so far was replaced by a summary.')),
  },
  'failed-compaction': {
    symbol: '!',
    ...term(
      t('Failed compaction'),
      t('The agent tried to compact here and failed, so the window stayed full.'),
    ),
  },
  clearing: {
    symbol: '⌫',
    ...term(t('Results cleared'), t('The client blanked old tool results to make room.')),
  },
  drop: {
    symbol: '↓',
    ...term(t('Unexplained drop'), t('The window shrank, and no record says why.')),
  },
  rewind: {
    symbol: '↶',
    ...term(
      t('Rewind'),
      t('You went back to an earlier message. The shaded requests were abandoned.'),
    ),
  },
  'model-switch': {
    symbol: '⇄',
    ...term(t('Model switch'), t('Another model answered from here on.')),
  },
});

/** The core has the same names, for the status line. */
export const conclusions = (): Record<Conclusion, Omit<Outcome, 'meaning'>> => ({
  hurt: { tone: 'bad', symbol: '✕', name: t('did harm') },
  failed: { tone: 'bad', symbol: '!', name: t('went wrong') },
  lost: { tone: 'doubt', symbol: '▲', name: t('lost something') },
  ignored: { tone: 'doubt', symbol: '▲', name: t('not to blame') },
  unchecked: { tone: 'neutral', symbol: '?', name: t('not checked') },
  unreadable: { tone: 'neutral', symbol: '?', name: t('unreadable') },
  mended: { tone: 'good', symbol: '✓', name: t('put right') },
  clear: { tone: 'good', symbol: '✓', name: t('no harm') },
});

export const triggers = (): Record<Trigger, string> => ({ auto: t('auto'), manual: t('manual') });
