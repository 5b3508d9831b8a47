import type { Digest, DocumentState, PageEvent, RecorderReport, RecorderRequest } from '../../protocol/teaching';
import { visibleMessages } from '../recipes/messages';
import { pageStatus } from '../recipes/page-status';
import type { ActionSink, DescribedAction } from './actions';
import { Edits } from './edits';
import { Keys } from './keys';
import { Mark } from './mark';
import { Presses } from './presses';
import { enteredDigests } from './sign-in';

const STATE_INTERVAL_MS = 200;
/** Keeps the worker awake for a page in view. Chrome drops a message whose page unloads while the worker is starting. */
const HEARTBEAT_MS = 5000;
/** After these the page may send a sign-in, or remove its fields. */
const MAY_SEND = ['pointerdown', 'submit', 'focusout'];

/** Reports the person's actions in one document, and the document's state. Each is sent at once, before any unload. */
export class Recorder implements ActionSink {
  readonly #stopping = new AbortController();
  readonly #observer = new MutationObserver(() => this.#onChange());
  readonly #mark = new Mark((type) => void send({ type }));
  readonly #presses = new Presses(this);
  #stateTimer: ReturnType<typeof setTimeout> | undefined;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #reportedState = '';
  #changed = false;

  constructor(private readonly onStop: () => void) {
    const { signal } = this.#stopping;
    new Edits(this).listen();
    new Keys(this).listen();
    this.#presses.listen();
    for (const type of MAY_SEND) this.on(type, () => report([], enteredDigests()));
    for (const type of ['DOMContentLoaded', 'load']) this.on(type, () => this.#reportStateSoon());
    // A document that returns from the back-forward cache gets a new recorder, if its tab is still recorded.
    this.on('pagehide', () => void send(this.stop()));
    navigation.addEventListener('navigate', (event) => this.#onNavigate(event), { signal });
    this.#observer.observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
    void this.#continueIfRecorded().then(() => {
      if (signal.aborted) return;
      this.#reportState();
      if (window !== top) return;
      this.#mark.show();
      this.#heartbeat = setInterval(() => document.hidden || this.#continueIfRecorded(), HEARTBEAT_MS);
    });
  }

  stop(): RecorderReport {
    this.#presses.flush();
    this.#stopping.abort();
    this.#observer.disconnect();
    clearTimeout(this.#stateTimer);
    clearInterval(this.#heartbeat);
    this.#mark.remove();
    this.onStop();
    return { type: 'recorded', events: this.#newState(), digests: enteredDigests() };
  }

  on<E extends Event>(type: string, listener: (event: E) => void, { alsoByScript = false } = {}): void {
    const forward = (event: Event) => {
      if ((event.isTrusted || alsoByScript) && !this.#mark.isTargetOf(event)) listener(event as E);
    };
    addEventListener(type, forward, { capture: true, passive: true, signal: this.#stopping.signal });
  }

  beforeAction(): void {
    this.#reportState();
    this.#changed = false;
    this.#reportedState = '';
  }

  record(action: DescribedAction): void {
    if (this.#stopping.signal.aborted) return;
    // The digests of a half-typed password would give it away letter by letter.
    report([{ kind: 'action', ...action, until: Date.now() }], action.type === 'fill' ? [] : enteredDigests());
  }

  /** A worker that is stopped while it is asked gives no answer, which does not end the recording. */
  async #continueIfRecorded(): Promise<void> {
    const isOver = (await send({ type: 'is_recorded' })) === false || !chrome.runtime?.id;
    if (isOver && !this.#stopping.signal.aborted) this.stop();
  }

  #onNavigate({ downloadRequest }: NavigateEvent): void {
    if (downloadRequest === null) this.#reportStateSoon();
    else report([{ kind: 'download', at: Date.now() }]);
  }

  #onChange(): void {
    this.#changed = true;
    this.#reportStateSoon();
  }

  #reportStateSoon(): void {
    this.#stateTimer ??= setTimeout(() => {
      this.#stateTimer = undefined;
      this.#reportState();
    }, STATE_INTERVAL_MS);
  }

  #reportState(): void {
    report(this.#newState());
  }

  /** The document's state, unless it has been reported. */
  #newState(): DocumentState[] {
    if (!document.body) return [];
    const state = {
      page: window === top ? pageState() : undefined,
      messages: visibleMessages(),
      changed: this.#changed,
    };
    if (JSON.stringify(state) === this.#reportedState) return [];
    this.#reportedState = JSON.stringify(state);
    return [{ kind: 'state', at: Date.now(), ...state }];
  }
}

function pageState(): DocumentState['page'] {
  const { status, wall, offersSignIn } = pageStatus();
  return { url: location.href, title: document.title, status, wall, offersSignIn };
}

function report(events: PageEvent[], digests: Digest[] = []): void {
  if (events.length + digests.length > 0) void send({ type: 'recorded', events, digests });
}

async function send(message: RecorderReport | RecorderRequest): Promise<unknown> {
  // Chrome reports a message without an answer as a failure.
  return chrome.runtime?.id ? chrome.runtime.sendMessage(message).catch(() => undefined) : undefined;
}
