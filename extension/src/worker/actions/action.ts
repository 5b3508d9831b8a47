import { endWatch, stopAllWatches } from '../../page/serialized/engine';
import type { Api } from '../../protocol/page-calls/api';
import type { ElementUse } from '../../protocol/page-calls/recipes';
import type { PageCommand } from '../../protocol/wire';
import { locate, type PageDocument, type Target } from '../documents';
import { crashedError, dialogOpenError } from '../documents/blockers';
import { PAGE_TIMEOUT_MS, unresponsiveError } from '../documents/bounded-wait';
import type { PageAccess } from '../documents/page-access';
import { tabOf } from '../driver/debugger';
import { wasDetached, wasNeverSent } from '../driver/errors';
import { type FileChooser, interceptFileChoosers } from '../driver/file-choosers';
import { type Input, sendInput } from '../driver/input';
import type { ActionTraffic } from '../driver/requests';
import { watchArrivals } from '../driver/response-arrivals';
import type { Tab } from '../driver/tab';
import { wrapPageTimers } from './page-timers';

/** A request's event can arrive slightly after the acknowledgement of the input that started it. */
const INPUT_GRACE_MS = 15;

/** How many times to attach the debugger for one input that Chrome did not accept. */
const MAX_ATTACH_ATTEMPTS = 3;

/** The `refOrLocator` that an observer gets for the submit button of a fill. */
export const SUBMIT = '';

/** Observes actions, for example to record a recipe. */
export interface ActionObserver {
  /** Runs `work`, which carries out the command. */
  around<R>(action: Action, command: PageCommand, work: () => Promise<R>): Promise<R>;
  /** Called before the action uses the element that the agent named. Without `at.ref`, that is the focused element. */
  onTarget(
    action: Action,
    refOrLocator: string,
    use: ElementUse,
    at: { document: PageDocument; ref?: string },
  ): Promise<void>;
}

/** One running command on one page. A dialog, a crash, a freeze or a cancellation ends any of its waits. */
export class Action {
  readonly tab: Tab;
  /** The action does not wait for navigations that began before this time. */
  loadsSince = performance.now();
  commitsAtStart: number;
  /** Sentences for the reply, about what the outline does not show. */
  readonly notes: string[] = [];
  /** Whether a note says that the action may not have done what was asked. */
  hasWarning = false;
  /** The documents being acted on, by id. */
  readonly watched = new Map<string, PageDocument>();
  /** Lets a failed step find out whether its own input was sent. */
  inputsSent = 0;
  /** Whether the action expects a new document that the tab's events may not report. */
  awaitsDocument = () => false;

  readonly #lifetime = new AbortController();
  readonly #stopped: AbortSignal;
  readonly #channel = crypto.randomUUID();
  #traffic?: ActionTraffic;

  constructor(
    readonly access: PageAccess,
    private readonly observer: ActionObserver,
  ) {
    access.signal.throwIfAborted();
    this.tab = tabOf(access.tabId);
    this.commitsAtStart = this.tab.loads.commits;
    this.#stopped = AbortSignal.any([access.signal, this.tab.ended]);
  }

  /** Once this is true, a slow page is not reported as an error. */
  get sentInput(): boolean {
    return this.inputsSent > 0;
  }

  /** Whether the top frame has committed a new document since the action began. */
  get hasNewDocument(): boolean {
    return this.tab.loads.commits > this.commitsAtStart;
  }

  /** Aborts when the call has been answered. */
  get ended(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The network traffic that the action has caused. Tracking starts on first use, normally the first input. */
  get traffic(): ActionTraffic {
    if (!this.#traffic) {
      this.#traffic = this.tab.requests.attribute(this.ended);
      watchArrivals(this.tab);
      this.tab.challenges.watch();
    }
    return this.#traffic;
  }

  /** The HTTP methods of the action's requests. Unlike `traffic`, this does not start the tracking. */
  get requests(): readonly string[] {
    return this.#traffic?.methods ?? [];
  }

  /** How many WebSocket messages the action has caused. */
  get socketMessages(): number {
    return this.#traffic?.messages.sentCount ?? 0;
  }

  /** Runs work that needs the page to respond. Rejects on a timeout, dialog, crash or cancellation. */
  awaitPage<T>(work: () => Promise<T>, timeoutMs = PAGE_TIMEOUT_MS): Promise<T> {
    const done = new AbortController();
    return new Promise<T>((resolve, reject) => {
      const rejectIfBlocked = () => {
        const { dialog, crashed: hasCrashed } = this.tab;
        const reason =
          this.#stopped.reason ?? (hasCrashed ? crashedError() : dialog && dialogOpenError(this.access, dialog));
        if (reason) reject(reason);
        return Boolean(reason);
      };
      if (rejectIfBlocked()) return;
      const timer = setTimeout(() => unresponsiveError(this.tab.id).then(reject, reject), timeoutMs);
      done.signal.addEventListener('abort', () => clearTimeout(timer));
      this.#stopped.addEventListener('abort', rejectIfBlocked, { signal: done.signal });
      this.tab.onChange(done.signal, rejectIfBlocked);
      work().then(resolve, reject);
    }).finally(() => done.abort());
  }

  callPage<Name extends keyof Api>(document: PageDocument, name: Name, ...args: Parameters<Api[Name]>) {
    return this.awaitPage(() => document.call(name, ...args));
  }

  /** Calls a page function that changes the page, and counts the call as an input. */
  callAsInput<Name extends keyof Api>(document: PageDocument, name: Name, ...args: Parameters<Api[Name]>) {
    return this.awaitPage(() => this.runAsInput(() => document.call(name, ...args)));
  }

  locate(refOrLocator: string): Promise<Target> {
    return this.awaitPage(() => locate(this.access, refOrLocator));
  }

  /** Runs a driver command that is not an input, and retries it once if the debugger was detached meanwhile. */
  runRepeatable<T>(command: (tab: Tab) => Promise<T>): Promise<T> {
    const attempt = async () => {
      await this.tab.ensureReady();
      this.#stopped.throwIfAborted();
      return command(this.tab);
    };
    return this.awaitPage(() => attempt().catch((error) => (wasDetached(error) ? attempt() : Promise.reject(error))));
  }

  /**
   * Sends inputs at most once, without waiting between them. Resolves to false if the debugger was detached meanwhile:
   * then only the page knows whether they arrived.
   */
  async sendInputs(...inputs: Input[]): Promise<boolean> {
    for (let attempt = 1; ; attempt++) {
      await this.awaitPage(() => this.tab.ensureReady());
      const send = () => Promise.allSettled(inputs.map((input) => sendInput(this.tab, input)));
      const outcomes = await this.awaitPage(() => this.runAsInput(send));
      const errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
      const failure = errors.find((error) => !wasDetached(error));
      if (failure) throw failure;
      const noneWasSent = errors.length > 0 && errors.length === inputs.length && errors.every(wasNeverSent);
      if (!noneWasSent || attempt === MAX_ATTACH_ATTEMPTS) return errors.length === 0;
    }
  }

  /** Runs a change to the page and counts it as an input. Throws if the call is past its deadline or cancelled. */
  async runAsInput<T>(change: () => Promise<T>): Promise<T> {
    this.#stopped.throwIfAborted();
    this.access.beforeInput();
    this.inputsSent++;
    this.traffic.directUntil = Infinity;
    try {
      return await change();
    } finally {
      this.traffic.directUntil = performance.now() + INPUT_GRACE_MS;
    }
  }

  /** Adds a note that the action may not have done what was asked. */
  warn(note: string): void {
    this.notes.push(note);
    this.hasWarning = true;
  }

  /** Reports to the observer which element the action uses next. */
  reportTarget(refOrLocator: string, use: ElementUse, at: { document: PageDocument; ref?: string }): Promise<void> {
    return this.observer.onTarget(this, refOrLocator, use, at);
  }

  /** Starts to observe a document, before the first input to it. */
  async watch(document: PageDocument): Promise<void> {
    if (this.watched.has(document.documentId)) return;
    this.watched.set(document.documentId, document);
    await this.awaitPage(() =>
      Promise.all([document.call('beginWatch', this.#channel), wrapPageTimers(document, this.#channel)]),
    );
  }

  /** Keeps file choosers from opening on the person's screen for the rest of the action. */
  interceptChoosers(onOpened?: (chooser: FileChooser) => void): void {
    const addUploadAdvice = () => this.notes.push('It asks for a file: give it one with browser_upload.');
    interceptFileChoosers(this.tab, this.ended, onOpened ?? addUploadAdvice);
  }

  /** Waits until the time that `busyUntil` returns, rechecked after each tab event. False if `limit` came first. */
  async waitWhileBusy(busyUntil: () => number, limit: number): Promise<boolean> {
    for (let now = performance.now(); busyUntil() > now; now = performance.now()) {
      if (now >= limit) return false;
      const woken = new AbortController();
      const timer = setTimeout(() => woken.abort(), Math.min(busyUntil(), limit, now + 1000) - now);
      this.tab.onChange(woken.signal, () => woken.abort());
      await this.awaitPage(() => new Promise((resolve) => woken.signal.addEventListener('abort', resolve))).finally(
        () => {
          clearTimeout(timer);
          woken.abort();
        },
      );
    }
    return true;
  }

  end(): void {
    this.#lifetime.abort();
    // With a dialog open, keep watching: what the page does after the dialog still belongs to this action.
    if (this.watched.size === 0 || this.tab.dialog) return;
    for (const documentId of this.watched.keys()) {
      const target = { tabId: this.tab.id, documentIds: [documentId] };
      chrome.scripting
        .executeScript({ target, func: endWatch, args: [this.#channel], injectImmediately: true })
        .catch(() => {});
    }
  }
}

/** Removes the agent's observers from the documents of a tab that the debugger has detached from. */
export function stopWatching(tabId: number): void {
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: stopAllWatches, injectImmediately: true })
    .catch(() => {});
}
