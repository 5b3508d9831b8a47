import type { FromScreen, Requests, Screen, ToScreen, Views } from '../protocol/screens';

const RECONNECT_DELAY_MS = 200;

/** An extension page's connection to the worker. Reconnecting also restarts a worker that Chrome has stopped. */
export class Channel<S extends Screen> {
  private port: chrome.runtime.Port | undefined;
  private readonly pendingRequests = new Map<number, PromiseWithResolvers<void>>();
  private lastRequestId = 0;

  constructor(
    private readonly onView: (view: Views[S]) => void,
    private readonly name = '',
  ) {
    this.connect();
    // Chrome closes the ports of a page in the back/forward cache without telling the page.
    addEventListener('pageshow', ({ persisted }) => persisted && this.connect());
  }

  /** Resolves once the worker has handled the request and stored the result. Rejects with a message for the person. */
  ask(request: Requests[S]): Promise<void> {
    const message: FromScreen<S> = { id: ++this.lastRequestId, request };
    const answer = Promise.withResolvers<void>();
    this.pendingRequests.set(message.id, answer);
    (this.port ?? this.connect()).postMessage(message);
    return answer.promise;
  }

  private connect(): chrome.runtime.Port {
    this.port?.disconnect();
    const port = chrome.runtime.connect({ name: this.name });
    port.onMessage.addListener((message: ToScreen<S>) => this.receive(message));
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      this.port = undefined;
      for (const { reject } of this.pendingRequests.values())
        reject(new Error('Baton restarted just then. Please try again.'));
      this.pendingRequests.clear();
      setTimeout(() => this.port ?? this.connect(), RECONNECT_DELAY_MS);
    });
    this.port = port;
    return port;
  }

  private receive(message: ToScreen<S>): void {
    if ('view' in message) {
      this.onView(message.view);
      return;
    }
    const answer = this.pendingRequests.get(message.answered);
    this.pendingRequests.delete(message.answered);
    if (message.error === undefined) answer?.resolve();
    else answer?.reject(new Error(message.error));
  }
}
