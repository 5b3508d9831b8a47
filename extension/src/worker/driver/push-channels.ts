import type { TabEvent } from './cdp';
import { LONG_POLL, pathAndQueryOf } from './request-urls';

/** Many messages get no answer, so the wait for one is short. */
const ANSWER_TIMEOUT_MS = 500;
/** An answer often comes as several messages. */
const NEXT_MESSAGE_TIMEOUT_MS = 100;

const MAX_HEARTBEAT_LENGTH = 200;
/** Socket.IO's are a single digit. */
const HEARTBEAT = /^\W*\d?$|\b(ping|pong|heartbeat|keep-?alive)\b/i;

export function isHeartbeat(payload: string): boolean {
  return payload.length <= MAX_HEARTBEAT_LENGTH && HEARTBEAT.test(payload);
}

/** The WebSocket messages of one action. Nothing ties an answer to a message, so the next one to come in counts. */
export class SocketMessages {
  sentCount = 0;
  #sentAt?: number;
  #answeredAt?: number;

  get wereSent(): boolean {
    return this.#sentAt !== undefined;
  }

  get areUnanswered(): boolean {
    return this.wereSent && this.#answeredAt === undefined;
  }

  /** Only an input restarts the wait, since a later message from the page is often just an acknowledgement. */
  recordSent(isByInput: boolean): void {
    this.sentCount++;
    if (this.wereSent && !isByInput) return;
    this.#sentAt = performance.now();
    this.#answeredAt = undefined;
  }

  recordReceived(): void {
    this.#answeredAt = performance.now();
  }

  /** The time until which to wait for an answer, or for more of it. */
  busyUntil(): number {
    if (this.#sentAt === undefined) return 0;
    return Math.min(this.#sentAt + ANSWER_TIMEOUT_MS, (this.#answeredAt ?? Infinity) + NEXT_MESSAGE_TIMEOUT_MS);
  }
}

/** The WebSockets, event streams and long polls by which a tab's server can change the page at any time. */
export class PushChannels {
  readonly #open = new Set<string>();

  get areOpen(): boolean {
    return this.#open.size > 0;
  }

  receive({ method, params }: TabEvent): void {
    switch (method) {
      case 'Network.requestWillBeSent':
        if (params.type === 'EventSource' || LONG_POLL.test(pathAndQueryOf(params.request.url)[0])) {
          this.#open.add(params.requestId);
        }
        break;
      case 'Network.responseReceived':
        if (params.response.mimeType === 'text/event-stream') this.#open.add(params.requestId);
        break;
      // A socket that is older than the debugger's attachment shows only by its messages.
      case 'Network.webSocketCreated':
      case 'Network.webSocketFrameSent':
      case 'Network.webSocketFrameReceived':
        this.#open.add(params.requestId);
        break;
      case 'Network.webSocketClosed':
      case 'Network.loadingFinished':
      case 'Network.loadingFailed':
        this.#open.delete(params.requestId);
        break;
    }
  }

  forget(): void {
    this.#open.clear();
  }
}
