/** Passes an event on, synchronously, to whoever is waiting for it. */
export class Subscriptions<Args extends unknown[]> {
  readonly #listeners = new Set<(...args: Args) => void>();

  /** Calls `listener` for each event until `signal` aborts. */
  listen(signal: AbortSignal, listener: (...args: Args) => void): void {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => this.#listeners.delete(listener));
  }

  readonly emit = (...args: Args): void => {
    for (const listener of [...this.#listeners]) listener(...args);
  };
}

/** For code that waits for one of Chrome's events for a while. `main.ts` feeds these. */
export const chromeEvents = {
  tabRemoved: new Subscriptions<[tabId: number]>(),
  committed: new Subscriptions<[{ tabId: number; frameId: number; documentId: string }]>(),
  loadFailed: new Subscriptions<[{ tabId: number; frameId: number }]>(),
  message: new Subscriptions<[message: unknown, chrome.runtime.MessageSender, reply: (answer: unknown) => void]>(),
};
