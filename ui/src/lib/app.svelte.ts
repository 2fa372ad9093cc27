/** Where the user is, how they got there, and what holds for the whole window. */
import { ask } from './backend';
import { speak, t } from './phrase';
import type { Locale, ModelSettings, Opened, Scope, SessionRef, Settings } from './types';

export type Tab = 'context' | 'compactions' | 'conversation' | 'checkup' | 'subagents';

export interface Place {
  /** Null on the list of projects. */
  scope: Scope | null;
  isSample: boolean;
  page: 'session' | 'memory' | 'overview';
  /** The chosen memory file. */
  file: string | null;
  session: SessionRef | null;
  /** For a subagent: the sessions above it, and what it cost the nearest. */
  parents: { session: SessionRef; title: string; tokens: number }[];
  tab: Tab;
  /** Null follows the last request, or the last compaction. */
  request: number | null;
  compaction: number | null;
  /** The item that the conversation is to show. */
  message: number | null;
}

const IN_SESSION = {
  page: 'session' as const,
  parents: [],
  request: null,
  compaction: null,
  message: null,
};
const START: Place = {
  scope: null,
  isSample: false,
  file: null,
  session: null,
  tab: 'context',
  ...IN_SESSION,
};
const TOAST_MILLIS = 2800;

class App {
  place = $state.raw(START);
  settings = $state.raw<Settings>();
  toast = $state.raw<{ text: string; failed: boolean }>();
  /** Raised when what the backend would answer may have changed. */
  revision = $state(0);
  /** Raised when only the lists of sessions may have changed. */
  listRevision = $state(0);
  /** A dialog that can be opened from anywhere. */
  dialog = $state<'search' | 'keys' | 'settings'>();
  /** The open project's folder. */
  folder = $state<string>();
  /** Undefined until the catalogue has come. */
  language = $state<Locale>();
  #past: Place[] = [];
  #future: Place[] = [];

  /** Moves, so that Back returns here. */
  go(change: Partial<Place>): void {
    this.#past.push(this.place);
    this.#future = [];
    this.adjust(change);
  }

  /** Moves without a trace, as a scrub does. */
  adjust(change: Partial<Place>): void {
    this.place = { ...this.place, ...change };
  }

  back(): void {
    this.#travel(this.#past, this.#future);
  }

  forward(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Place[], to: Place[]): void {
    const place = from.pop();
    if (!place) return;
    to.push(this.place);
    this.place = place;
  }

  openSession(session: SessionRef, more: Partial<Place> = {}): void {
    this.go({ session, ...IN_SESSION, ...more });
  }

  openScope(scope: Scope | null, isSample = false): void {
    const session = scope?.kind === 'transcript' ? { path: scope.path, thread: null } : null;
    this.go({ ...START, scope, isSample, session });
  }

  show(opened: Opened): void {
    if (opened.error) return this.fail(opened.error);
    this.openScope(opened.scope, opened.is_sample);
  }

  showMessage(message: number): void {
    if (this.place.session) this.go({ tab: 'conversation', message });
  }

  async loadSettings(): Promise<void> {
    await this.attempt(ask('settings', {}).then((settings) => this.#adopt(settings)));
  }

  async saveSettings(change: Partial<Settings>): Promise<void> {
    const saved = ask('settings', {}).then((now) =>
      ask('save_settings', { settings: { ...now, ...change } }),
    );
    await this.attempt(saved.then((settings) => this.#adopt(settings)));
  }

  async loadLanguage(): Promise<void> {
    const phrases = await ask('phrases', {});
    speak(phrases);
    document.documentElement.lang = this.language = phrases.locale;
  }

  correctModel(model: string, change: Partial<ModelSettings>): void {
    const models = this.settings?.models ?? {};
    const corrected = {
      window: null,
      auto_compact: null,
      price: null,
      ...models[model],
      ...change,
    };
    void this.saveSettings({ models: { ...models, [model]: corrected } });
  }

  #adopt(settings: Settings): void {
    this.settings = settings;
    this.revision++;
  }

  copy(text: string, done = t('Copied')): void {
    void this.attempt(ask('copy', { text }), done);
  }

  /** For a command that shows the save dialog, and answers with the path or null. */
  save(saving: Promise<string | null>): void {
    void this.attempt(saving.then((path) => path && this.tell(t('Saved as {path}', { path }))));
  }

  /** For a command that changes what others would answer. */
  change(work: Promise<unknown>): void {
    void this.attempt(work.then(() => this.revision++));
  }

  /** Reports a failure, and a success if there are words for it. */
  async attempt(work: Promise<unknown>, done?: string): Promise<void> {
    try {
      await work;
      if (done) this.tell(done);
    } catch (cause) {
      this.fail(String(cause));
    }
  }

  tell(text: string): void {
    const toast = (this.toast = { text, failed: false });
    setTimeout(() => this.toast === toast && (this.toast = undefined), TOAST_MILLIS);
  }

  fail(text: string): void {
    this.toast = { text, failed: true };
  }
}

export const app = new App();
