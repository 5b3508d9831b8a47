import type { FromScreen, Requests, Screen, ToScreen, Views } from '../protocol/screens';

const RECONNECT_MS = 200;

/** An extension page's line to the worker. Dialling again also revives a worker that has died. */
export class Channel<S extends Screen> {
  private port: chrome.runtime.Port | undefined;
  private readonly waiting = new Map<number, PromiseWithResolvers<void>>();
  private requests = 0;

  constructor(
    private readonly onView: (view: Views[S]) => void,
    private readonly name = '',
  ) {
    this.dial();
    // Chrome closes the ports of a page in the back/forward cache without telling the page.
    addEventListener('pageshow', ({ persisted }) => persisted && this.dial());
  }

  /** Resolves once the worker has done it and stored the result. Rejects with words for the person. */
  ask(request: Requests[S]): Promise<void> {
    const message: FromScreen<S> = { id: ++this.requests, request };
    const answer = Promise.withResolvers<void>();
    this.waiting.set(message.id, answer);
    (this.port ?? this.dial()).postMessage(message);
    return answer.promise;
  }

  private dial(): chrome.runtime.Port {
    this.port?.disconnect();
    const port = chrome.runtime.connect({ name: this.name });
    port.onMessage.addListener((message: ToScreen<S>) => this.receive(message));
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      this.port = undefined;
      for (const { reject } of this.waiting.values()) reject(new Error('Baton restarted just then. Please try again.'));
      this.waiting.clear();
      setTimeout(() => this.port ?? this.dial(), RECONNECT_MS);
    });
    this.port = port;
    return port;
  }

  private receive(message: ToScreen<S>): void {
    if ('view' in message) {
      this.onView(message.view);
      return;
    }
    const answer = this.waiting.get(message.answered);
    this.waiting.delete(message.answered);
    if (message.error === undefined) answer?.resolve();
    else answer?.reject(new Error(message.error));
  }
}
