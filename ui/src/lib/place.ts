/** Where the user is in the app, and how the page's address says so. */
import type { Scope, SessionKey } from './types';

const TABS = ['context', 'compactions', 'conversation', 'checkup', 'subagents', 'now'] as const;
const PAGES = ['session', 'rules', 'memory', 'overview'] as const;

const PARTS = ['trends', 'sessions', 'compare'] as const;

export type Tab = (typeof TABS)[number];

export interface Place {
  /** Null on the list of projects. */
  scope: Scope | null;
  isSample: boolean;
  page: (typeof PAGES)[number];
  /** Of the project's overview. */
  part: (typeof PARTS)[number];
  /** The chosen memory file. */
  file: string | null;
  session: SessionKey | null;
  /** For a subagent: the sessions above it, and what it cost the nearest. */
  parents: { session: SessionKey; title: string; tokens: number }[];
  tab: Tab;
  /** Null is the peak of a finished session, and the last of a running one. */
  request: number | 'last' | null;
  /** Null is the last. */
  compaction: number | null;
  /** The item that the conversation is to show. */
  message: number | null;
  /** The words in it to bring into view. */
  words: string | null;
}

export const IN_SESSION = {
  page: 'session' as const,
  parents: [],
  request: null,
  compaction: null,
  message: null,
  words: null,
};
export const START: Place = {
  scope: null,
  isSample: false,
  part: 'trends',
  file: null,
  session: null,
  tab: 'context',
  ...IN_SESSION,
};

/** What goes after `#`. It leaves out all that is as at the start. */
export function toAddress({ scope, isSample, parents, ...simple }: Place): string {
  const fields = new URLSearchParams(scope ? [[scope.kind, scope.path]] : []);
  if (isSample) fields.set('sample', '1');
  for (const [name, value] of Object.entries(simple)) {
    if (value !== START[name as keyof Place]) fields.set(name, String(value));
  }
  for (const { tokens, title, session } of parents)
    fields.append('parent', `${tokens}\n${session}\n${title}`);
  return `#${String(fields).replaceAll('%2F', '/') || 'projects'}`;
}

/** Null for an address that names no place. What it cannot read is as at the start. */
export function fromAddress(hash: string): Place | null {
  if (hash.length < 2) return null;
  const fields = new URLSearchParams(hash.slice(1));
  const count = (text?: string | null): number | null =>
    text && /^\d{1,9}$/.test(text) ? Number(text) : null;
  const [scope = null] = (['folder', 'transcript'] as const).flatMap((kind) =>
    fields.getAll(kind).map((path) => ({ kind, path })),
  );
  return {
    scope,
    isSample: fields.has('sample'),
    page: PAGES.find((page) => page === fields.get('page')) ?? START.page,
    file: fields.get('file'),
    session: fields.get('session'),
    parents: fields.getAll('parent').map((parent) => {
      const [tokens, session = '', ...title] = parent.split('\n');
      return { session, title: title.join('\n'), tokens: count(tokens) ?? 0 };
    }),
    tab: TABS.find((tab) => tab === fields.get('tab')) ?? START.tab,
    request: fields.get('request') === 'last' ? 'last' : count(fields.get('request')),
    part: PARTS.find((part) => part === fields.get('part')) ?? START.part,
    compaction: count(fields.get('compaction')),
    message: count(fields.get('message')),
    words: fields.get('words'),
  };
}
