import type { PageDocument } from '../documents';

/**
 * A click that sets a timer, which later fetches or draws, looks settled to a watcher of network and
 * DOM. So `setTimeout` is wrapped for the length of the action, which is the one thing that Baton does
 * in a page's own world. A page that kept its own reference to it goes unnoticed.
 */
export async function wrapTimers({ tabId, documentId }: PageDocument, channel: string): Promise<void> {
  await chrome.scripting
    .executeScript({
      target: { tabId, documentIds: [documentId] },
      world: 'MAIN',
      injectImmediately: true,
      func: wrapInPage,
      args: [channel],
    })
    .catch(() => {}); // A document that has gone is noticed by the next call to it.
}

/**
 * Answers events named `channel` by cancelling them while timers are pending. Chrome sends this
 * function to the page as text, so it can use nothing from this module.
 */
function wrapInPage(channel: string): void {
  const LONGEST_MS = 300;
  const SLACK_MS = 50;
  const { setTimeout: set, clearTimeout: clear } = window;
  const pending = new Map<unknown, { caused: boolean; chainStart: number }>();
  // What a timer sets, also after an await, belongs to the same chain and shares its time. That ends tickers.
  let running: { caused: boolean; chainStart: number; until: number } | undefined;
  let stopped = false;

  const setWrapper = new Proxy(set, {
    apply(target, self, [callback, delay, ...rest]) {
      const now = performance.now();
      const ms = Number(delay) || 0;
      const parent = running && now <= running.until ? running : undefined;
      const chainStart = parent?.chainStart ?? now;
      if (stopped || typeof callback !== 'function' || ms > LONGEST_MS) {
        return Reflect.apply(target, self, [callback, delay, ...rest]);
      }
      const timer = { caused: parent?.caused ?? window.event !== undefined, chainStart };
      const run = function (this: unknown, ...args: unknown[]) {
        pending.delete(id);
        running = { ...timer, until: Infinity };
        try {
          return callback.apply(this, args);
        } finally {
          running = { ...timer, until: performance.now() + 1 };
        }
      };
      const id: unknown = Reflect.apply(target, self, [run, delay, ...rest]);
      if (now + ms <= chainStart + LONGEST_MS + SLACK_MS) pending.set(id, timer);
      return id;
    },
  });
  const clearWrapper = new Proxy(clear, {
    apply(target, self, args) {
      pending.delete(args[0]);
      return Reflect.apply(target, self, args);
    },
  });

  const answer = (event: Event) => {
    const question = (event as CustomEvent<string>).detail;
    if (question !== 'stop') {
      if ([...pending.values()].some(({ caused }) => caused || question === 'any')) event.preventDefault();
      return;
    }
    stopped = true;
    removeEventListener(channel, answer);
    if (window.setTimeout === setWrapper) window.setTimeout = set;
    if (window.clearTimeout === clearWrapper) window.clearTimeout = clear;
  };
  addEventListener(channel, answer);
  window.setTimeout = setWrapper;
  window.clearTimeout = clearWrapper;
}
