/** Where the user is, how they got there, and what holds for the whole window. */
import { changes } from './changes.svelte';
import { ask, backend, Failure, on, type Request } from './backend';
import { speak, t, language } from './words';
import { IN_SESSION, START, fromAddress, type Place } from './place';
import { Trail } from './trail';
import type { Locale, ModelSettings, Opened, Scope, SessionKey, Settings } from './types';

const TOAST_MILLIS = { good: 2800, doubt: 10_000 };
const RETRY_MILLIS = 2000;
/** What stands in the place of a secret. */
const MASKED = '[secret]';

export type Patch<T> = { [K in keyof T]?: (T[K] extends unknown[] ? T[K] : Patch<T[K]>) | null };

interface Toast {
  text: string;
  /** A bad one stays until it is closed, the user moves on, or its request succeeds. */
  tone: 'good' | 'doubt' | 'bad';
  request?: Request;
  /** A button that leads to what it is about. */
  action?: { name: string; go: () => void };
}

class App {
  place = $state.raw(START);
  settings = $state.raw<Settings>();
  toast = $state.raw<Toast>();
  /** For each session, raised by each link to a message, so that the same one can be followed twice. */
  readonly links = $state<Record<SessionKey, number>>({});
  /** A dialog that can be opened from anywhere. */
  dialog = $state<'search' | 'keys' | 'settings'>();
  /** The open project's folder. */
  folder = $state<string>();
  /** Undefined until the catalogue has come. */
  language = $state<Locale>();
  /** Each agent's name, by its id. */
  agents = $state.raw<Record<string, string>>({});
  /** A report has none. */
  #trail: Trail | undefined;

  /** Goes where the address says, or else where the program was asked to. */
  async start(): Promise<void> {
    this.#trail = new Trail((place) => (this.place = place));
    on('answered', (request) => this.toast?.request === request && (this.toast = undefined));
    const addressed = fromAddress(location.hash);
    // Replies are worded as they arrive.
    await this.loadLanguage();
    const [opened, agents] = await Promise.all([
      addressed ? null : ask('launched', {}),
      ask('agents', {}),
      this.loadSettings(),
    ]);
    this.agents = Object.fromEntries(agents);
    if (opened) this.show(opened);
    else if (addressed) this.place = addressed;
  }

  /** Moves, so that Back returns here. */
  go(change: Partial<Place>): void {
    if (this.toast?.tone === 'bad' && this.toast.request !== 'settings') this.toast = undefined;
    this.#move(change);
    this.#trail?.push(this.place);
  }

  /** Moves without a trace, as a scrub does. */
  adjust(change: Partial<Place>): void {
    this.#move(change);
    this.#trail?.replace(this.place);
  }

  #move(change: Partial<Place>): void {
    this.place = { ...this.place, ...change };
    const { session } = this.place;
    if (session && typeof change.message === 'number')
      this.links[session] = (this.links[session] ?? 0) + 1;
  }

  /** Back is -1. */
  travel(steps: number): void {
    this.#trail?.travel(steps);
  }

  openSession(session: SessionKey, more: Partial<Place> = {}): void {
    this.go({ session, ...IN_SESSION, ...more });
  }

  openScope(scope: Scope | null, isSample = false): void {
    const session = scope?.kind === 'transcript' ? scope.path : null;
    this.go({ ...START, scope, isSample, session });
  }

  show(opened: Opened): void {
    if (opened.error) return this.fail(opened.error);
    this.openScope(opened.scope, opened.is_sample);
  }

  showMessage(message: number, words: string | null = null): void {
    if (this.place.session) this.go({ tab: 'conversation', message, words });
  }

  async loadSettings(): Promise<void> {
    await this.attempt(ask('settings', {}).then((settings) => this.#adopt(settings)));
    // Its file may be mended at any time.
    const retry = (): unknown => this.toast?.request === 'settings' && this.loadSettings();
    if (this.toast?.request === 'settings') setTimeout(retry, RETRY_MILLIS);
  }

  /** Only the keys that are named change. A null puts one back to its default. */
  async saveSettings(patch: Patch<Settings>): Promise<void> {
    await this.attempt(ask('change_settings', { patch }).then((settings) => this.#adopt(settings)));
  }

  async loadLanguage(): Promise<void> {
    const catalogue = await ask('catalogue', { prefers: backend.languages ?? null });
    speak(catalogue);
    document.documentElement.lang = this.language = catalogue.locale;
  }

  correctModel(model: string, change: Partial<ModelSettings>): void {
    void this.saveSettings({ models: { [model]: change } });
  }

  #adopt(settings: Settings): void {
    const isNewLanguage = this.settings && this.settings.language !== settings.language;
    this.settings = settings;
    changes.stored++;
    if (isNewLanguage) void this.attempt(this.#translate());
  }

  async #translate(): Promise<void> {
    await this.loadLanguage();
    if (this.place.isSample) await ask('open_sample', { locale: language() });
  }

  copy(text: string | Promise<string>, done = t('common-copied')): void {
    const whole = Promise.resolve(text);
    const told = async (): Promise<void> => {
      const n = (await whole).split(MASKED).length - 1;
      const masked = t('common-secrets-hidden', { n, mark: MASKED });
      this.tell(n ? `${done} ${masked}` : done, n ? 'doubt' : 'good');
    };
    void this.attempt(backend.copy(whole).then(told));
  }

  save(name: string, content: BlobPart | Promise<BlobPart>): void {
    const saving = Promise.resolve(content).then((part) => backend.save(name, new Blob([part])));
    void this.attempt(saving.then((path) => path && this.tell(t('common-saved-as', { path }))));
  }

  /** For a request that changes what others would answer. */
  change(work: Promise<unknown>): void {
    void this.attempt(work.then(() => changes.stored++));
  }

  /** Reports a failure, and a success if there are words for it. */
  async attempt(work: Promise<unknown>, done?: string): Promise<void> {
    try {
      await work;
      if (done) this.tell(done);
    } catch (cause) {
      this.fail(String(cause), cause instanceof Failure ? cause.request : undefined);
    }
  }

  tell(text: string, tone: 'good' | 'doubt' = 'good', action?: Toast['action']): void {
    const toast = (this.toast = { text, tone, action });
    setTimeout(() => this.toast === toast && (this.toast = undefined), TOAST_MILLIS[tone]);
  }

  fail(text: string, request?: Request): void {
    this.toast = { text, tone: 'bad', request };
  }
}

export const app = new App();
