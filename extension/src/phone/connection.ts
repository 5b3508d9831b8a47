import type { Bytes } from '../common/devices/bytes';
import { sleep } from '../common/timeout';
import { type FromDevice, PING_INTERVAL_MS, type Status, type ToDevice } from '../protocol/device-messages';
import { type DeviceChannel, resume, signIn } from './handshake';
import { type Problem, problemOf, Refused } from './problems';
import { RemotePage } from './remote-page';
import type { Route } from './route';
import { loadSession, type SavedSession, saveSession } from './saved-session';
import { Store } from './store';

const PONG_TIMEOUT_MS = 10_000;
/** Typed input waits for a picture. A page that has crashed sends none, and must not hold an answer back. */
const INPUT_WAIT_TIMEOUT_MS = 6000;
const RETRY_DELAYS_MS = [100, 500, 1000];
const MAX_RETRY_DELAY_MS = 2000;
/** A phone suspends a page that is out of sight, and its socket may then look open although it is dead. */
const MAX_HIDDEN_MS = 5000;

export interface ConnectionState {
  phase: 'idle' | 'signing_in' | 'connected' | 'reconnecting';
  /** Why the last attempt failed. */
  problem?: Problem;
  status?: Status;
  /** Whether an answer waits for the extension's confirmation. */
  isFinishing: boolean;
}

/** This page's channel to the extension. After the passkey, it reconnects by itself until its request has ended. */
export class Connection {
  #session = loadSession();
  readonly state = new Store<ConnectionState>({ phase: 'idle', isFinishing: this.#session?.finish !== undefined });
  readonly page = new RemotePage((message, payload) => this.send(message, payload), this.#session?.mayHaveLostInput);
  #channel?: DeviceChannel;
  #attempt = new AbortController();
  #pongTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly route: Route) {
    this.#closeWhileHidden();
    addEventListener('pagehide', () => {
      if (this.#session) saveSession({ ...this.#session, mayHaveLostInput: this.page.hasUnconfirmedInput });
    });
    if (this.#session) void this.#stayConnected();
  }

  /** Asks for the passkey, unless that is under way. */
  start(): void {
    if (this.state.value.phase === 'idle') void this.#stayConnected();
  }

  /** Sends a message if connected, and otherwise drops it. */
  send(message: FromDevice, payload?: Uint8Array): void {
    this.#channel?.send(message, payload);
  }

  /** Presses Done or I can't. The answer is sent on every channel until the extension has confirmed it. */
  finish(answer: 'done' | 'decline', note: string, ticked: boolean): void {
    if (!this.#session || this.#session.finish) return;
    this.#save({ ...this.#session, finish: { type: 'finish', answer, note, ticked, afterEdit: this.page.lastEdit } });
    this.#sendAnswer();
    // The socket may be dead without having closed.
    this.#ping();
  }

  /** Sends the unconfirmed answer, if there is one, after what was typed before it. The extension ignores a repeat. */
  #sendAnswer(): void {
    const [channel, finish] = [this.#channel, this.#session?.finish];
    if (!channel || !finish) return;
    const send = () => this.#session?.finish === finish && channel.send(finish);
    this.page.afterInputs(send);
    setTimeout(send, INPUT_WAIT_TIMEOUT_MS);
  }

  async #stayConnected(): Promise<void> {
    this.state.update({ phase: this.#session ? 'reconnecting' : 'signing_in', problem: undefined });
    for (let failures = 0; ; failures++) {
      const failure = await this.#connectOnce().catch((error: unknown) => error);
      const wasConnected = this.state.value.phase === 'connected';
      if (wasConnected) failures = 0;
      const { status } = this.state.value;
      if (status?.screen === 'ended' || status?.screen === 'removed') return this.#save(undefined);
      if (failure instanceof Refused || !this.#session) return this.#giveUp(problemOf(failure));
      this.state.update({ phase: 'reconnecting', problem: wasConnected ? undefined : problemOf(failure) });
      await sleep(RETRY_DELAYS_MS[failures] ?? MAX_RETRY_DELAY_MS);
      if (!this.#session.finish) await whenVisible();
    }
  }

  #giveUp(problem: Problem): void {
    const wasFinishing = this.#session?.finish !== undefined;
    this.#save(undefined);
    this.page.forget();
    this.state.update({ phase: 'idle', status: undefined, problem: wasFinishing ? 'answer_lost' : problem });
  }

  async #connectOnce(): Promise<void> {
    const attempt = new AbortController();
    this.#attempt = attempt;
    const pings = setInterval(() => this.#ping(), PING_INTERVAL_MS);
    try {
      const channel = await (this.#session ? resume(this.route, this.#session, attempt) : signIn(this.route, attempt));
      this.#channel = channel;
      this.#ping();
      this.page.onConnected();
      this.#sendAnswer();
      for (;;) {
        const { message, payload } = await channel.receive();
        clearTimeout(this.#pongTimer);
        this.#pongTimer = undefined;
        this.#receive(message as ToDevice, payload);
      }
    } finally {
      attempt.abort();
      clearInterval(pings);
      clearTimeout(this.#pongTimer);
      this.#pongTimer = undefined;
      this.#channel = undefined;
      this.page.onDisconnected();
    }
  }

  #ping(): void {
    if (!this.#channel) return;
    this.send({ type: 'ping' });
    this.#pongTimer ??= setTimeout(() => this.#attempt.abort(), PONG_TIMEOUT_MS);
  }

  #receive(message: ToDevice, payload: Bytes): void {
    if (message.type === 'session') this.#save({ id: message.id, secret: message.secret });
    else if (message.type === 'status') this.#onStatus(message.status);
    else this.page.receive(message, payload);
    const isWithheld = message.type === 'notice' && message.notice === 'done_withheld';
    if (isWithheld && this.#session) this.#save({ ...this.#session, finish: undefined });
  }

  #onStatus(status: Status): void {
    // An answer that did not count must not be sent later, when the person has the page here again.
    if (status.screen !== 'page' && this.#session) this.#save({ ...this.#session, finish: undefined });
    if (status.screen !== 'page') this.page.forget();
    // One site's picture must not stand under another's origin.
    else if (originOf(status) !== originOf(this.state.value.status)) this.page.clearPicture();
    this.page.setOrigin(originOf(status));
    this.state.update({ phase: 'connected', problem: undefined, status });
    if (status.screen === 'ended' || status.screen === 'removed') {
      this.#save(undefined);
      this.#attempt.abort();
    }
  }

  #save(session: SavedSession | undefined): void {
    this.#session = session;
    saveSession(session);
    this.state.update({ isFinishing: session?.finish !== undefined });
  }

  /** A page that is out of sight gets no pictures, and does not keep the handoff opened. */
  #closeWhileHidden(): void {
    let hiddenAt = 0;
    const closeIfLong = () => {
      if (hiddenAt > 0 && Date.now() - hiddenAt >= MAX_HIDDEN_MS && this.#channel) this.#attempt.abort();
    };
    document.addEventListener('visibilitychange', () => {
      closeIfLong();
      hiddenAt = document.hidden && this.#channel ? Date.now() : 0;
      if (document.hidden) setTimeout(closeIfLong, 2 * MAX_HIDDEN_MS);
    });
  }
}

const originOf = (status: Status | undefined) => (status?.screen === 'page' ? status.page?.origin : undefined);

function whenVisible(): Promise<unknown> | undefined {
  if (!document.hidden) return undefined;
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}
