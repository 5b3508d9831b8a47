import { endWatch, stopAllWatches } from '../../page/serialized/engine';
import type { Api } from '../../protocol/page-calls/api';
import type { ElementUse } from '../../protocol/page-calls/recipes';
import type { PageCommand } from '../../protocol/wire';
import type { PageDocument } from '../documents';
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

/** The news of a request can arrive a little after the acknowledgement of the input that started it. */
const INPUT_GRACE_MS = 15;

/** How often a tab is attached to for one input that Chrome has not taken. */
const MAX_ATTACH_ATTEMPTS = 3;

/** The name under which an observer hears of the button that a fill submits with. */
export const SUBMIT = '';

/** Follows actions from outside, as the recording of recipes does. */
export interface ActionObserver {
  /** Runs `work`, which carries out the command. */
  around<R>(action: Action, command: PageCommand, work: () => Promise<R>): Promise<R>;
  /** The action is about to use the element that the agent named with `asked`, or without `ref` the focused one. */
  onTarget(
    action: Action,
    refOrLocator: string,
    use: ElementUse,
    at: { document: PageDocument; ref?: string },
  ): Promise<void>;
}

/** One call at work in one page. Whatever it waits for, a dialog, a crash, a freeze or being stopped ends the wait. */
export class Action {
  readonly tab: Tab;
  /** Navigations that began before this are not its own to wait for. */
  loadsSince = performance.now();
  commitsAtStart: number;
  /** Sentences for the reply, about what the outline does not show. */
  readonly notes: string[] = [];
  /** The documents that it acts on, by id. */
  readonly watched = new Map<string, PageDocument>();
  /** Tells a step that failed whether its own input had gone. */
  inputsSent = 0;
  /** Whether it waits for a document that the tab's events may not tell of. */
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

  /** From here on, a slow page is no reason for an error. */
  get sentInput(): boolean {
    return this.inputsSent > 0;
  }

  /** Whether the top frame has gone to another document since it began. */
  get hasNewDocument(): boolean {
    return this.tab.loads.commits > this.commitsAtStart;
  }

  /** Aborts when the call has been answered. */
  get ended(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The requests that it has caused, counted from its first input. */
  get traffic(): ActionTraffic {
    if (!this.#traffic) {
      this.#traffic = this.tab.requests.attribute(this.ended);
      watchArrivals(this.tab);
      this.tab.challenges.watch();
    }
    return this.#traffic;
  }

  /** The methods of the requests that it has caused. Unlike `cause`, this does not start the counting. */
  get requests(): readonly string[] {
    return this.#traffic?.methods ?? [];
  }

  /** How many messages it has caused on sockets. */
  get socketMessages(): number {
    return this.#traffic?.messages.sentCount ?? 0;
  }

  /** Runs work that needs the page to answer. */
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

  /** Runs a driver command that is no input, and so may be sent again if Chrome let go of the tab meanwhile. */
  runRepeatable<T>(command: (tab: Tab) => Promise<T>): Promise<T> {
    const attempt = async () => {
      await this.tab.ensureReady();
      this.#stopped.throwIfAborted();
      return command(this.tab);
    };
    return this.awaitPage(() => attempt().catch((error) => (wasDetached(error) ? attempt() : Promise.reject(error))));
  }

  /**
   * Sends inputs once, without waiting between them. Resolves to false if Chrome let go of the tab
   * meanwhile: then only the page knows whether they arrived.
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

  /** Runs something that changes the page, unless the call is late or stopped. */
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

  /** Tells the observer which element comes next. */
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
    const note = () => this.notes.push('It asks for a file: give it one with browser_upload.');
    interceptFileChoosers(this.tab, this.ended, onOpened ?? note);
  }

  /** Waits until the time that `busyUntil` gives, asking again after each event. False if `limit` came first. */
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
    // What the page does once its dialog is answered is still this action's doing.
    if (this.watched.size === 0 || this.tab.dialog) return;
    for (const documentId of this.watched.keys()) {
      const target = { tabId: this.tab.id, documentIds: [documentId] };
      chrome.scripting
        .executeScript({ target, func: endWatch, args: [this.#channel], injectImmediately: true })
        .catch(() => {});
    }
  }
}

/** Leaves nothing of the agent's work in the documents of a tab that the debugger has let go of. */
export function stopWatching(tabId: number): void {
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: stopAllWatches, injectImmediately: true })
    .catch(() => {});
}
