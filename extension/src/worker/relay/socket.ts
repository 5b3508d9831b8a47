import { safeParse } from 'valibot';
import { SOCKET_PATH } from '../../protocol/rules';
import { type FromExtension, FromRelay } from '../../protocol/wire';

/** How long the relay may take to answer a first frame or a ping before the socket counts as dead. */
const ANSWER_TIMEOUT_MS = 10_000;

interface Listener {
  onFrame(frame: FromRelay): void;
  /** Called once, and no frame follows it. */
  onClose(): void;
}

/** One WebSocket to a relay. It validates incoming frames, and closes if the relay stops answering. */
export class RelaySocket {
  private readonly socket: WebSocket;
  private readonly listening = new AbortController();
  private answerTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    relayUrl: string,
    firstFrame: () => FromExtension,
    private readonly listener: Listener,
  ) {
    const options = { signal: this.listening.signal };
    this.socket = new WebSocket(`${relayUrl.replace(/^http/, 'ws')}${SOCKET_PATH}`);
    this.socket.addEventListener('open', () => this.send(firstFrame()), options);
    this.socket.addEventListener('message', ({ data }) => this.receive(data), options);
    this.socket.addEventListener('close', () => this.close(), options);
    this.expectAnswer();
  }

  send(frame: FromExtension): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
  }

  /** Closes the socket unless some frame arrives soon. */
  expectAnswer(): void {
    this.answerTimer ??= setTimeout(() => this.close(), ANSWER_TIMEOUT_MS);
  }

  close(): void {
    if (this.listening.signal.aborted) return;
    this.listening.abort();
    clearTimeout(this.answerTimer);
    this.socket.close();
    this.listener.onClose();
  }

  private receive(data: string): void {
    clearTimeout(this.answerTimer);
    this.answerTimer = undefined;
    const json = JSON.parse(data);
    const frame = safeParse(FromRelay, json);
    if (frame.success) {
      this.listener.onFrame(frame.output);
    } else if (json?.type === 'call' && typeof json.callId === 'number') {
      const message = 'The Baton extension in this browser does not know that command. Ask the person to update it.';
      this.send({ type: 'failed', callId: json.callId, failure: { code: 'invalid_argument', message } });
    }
  }
}
