// What Baton changes in a page's own world. It lasts for one action, and leaves no global behind.
// The only other code that runs there is that by which upload.ts and file-reads.ts reach a file input.
import type { PageDocument } from '../documents';

/**
 * Wraps timers, since a click that sets a timer, which later fetches or draws, looks settled to a
 * watcher of network and DOM; and `open`, to hold a new tab until the worker can catch its download.
 * A page that kept its own reference to one goes unnoticed.
 */
export async function wrapPageWorld({ tabId, documentId }: PageDocument, channel: string): Promise<void> {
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
  const HOLD_MS = 1500;
  const { setTimeout: set, clearTimeout: clear, requestAnimationFrame: frame, open } = window;
  type Chain = { caused: boolean; start: number };
  const pending = new Map<unknown, Chain>();
  let running: { chain: Chain; until: number } | undefined;
  let stopped = false;
  let awaitsFrame = false;

  // What a callback sets, also after an await, belongs to the same chain and shares its time. That ends tickers.
  const presentChain = (): Chain => {
    const now = performance.now();
    const caused = window.event !== undefined;
    const continues = running && (running.until === Infinity || (!caused && now <= running.until));
    return running && continues ? running.chain : { caused, start: now };
  };
  const inChain = (chain: Chain, callback: (...args: unknown[]) => unknown, onRun?: () => void) =>
    function (this: unknown, ...args: unknown[]) {
      onRun?.();
      running = { chain, until: Infinity };
      try {
        return callback.apply(this, args);
      } finally {
        running = { chain, until: performance.now() + 1 };
      }
    };

  const setWrapper = new Proxy(set, {
    apply(target, self, args) {
      const [callback, delay, ...rest] = args;
      const ms = Number(delay) || 0;
      if (stopped || typeof callback !== 'function' || ms > LONGEST_MS) return Reflect.apply(target, self, args);
      const chain = presentChain();
      const run = inChain(chain, callback, () => pending.delete(id));
      const id: unknown = Reflect.apply(target, self, [run, delay, ...rest]);
      if (performance.now() + ms <= chain.start + LONGEST_MS + SLACK_MS) pending.set(id, chain);
      return id;
    },
  });
  const frameWrapper = new Proxy(frame, {
    apply(target, self, args) {
      if (stopped || typeof args[0] !== 'function') return Reflect.apply(target, self, args);
      awaitsFrame = true;
      const onRun = () => {
        awaitsFrame = false;
      };
      return Reflect.apply(target, self, [inChain(presentChain(), args[0], onRun)]);
    },
  });
  const clearWrapper = new Proxy(clear, {
    apply(target, self, args) {
      pending.delete(args[0]);
      return Reflect.apply(target, self, args);
    },
  });

  // A window with features of its own is a pop-up, as for signing in, and is left alone.
  const openWrapper = new Proxy(open, {
    apply(target, self, args) {
      const [address, name, features] = args;
      const url = address ? URL.parse(address, document.baseURI) : null;
      const wishes =
        String(features ?? '')
          .toLowerCase()
          .match(/[^\s,]+/g) ?? [];
      const isTab =
        /^(_blank)?$/i.test(name ?? '') && wishes.every((wish) => /^no(opener|referrer)(=(1|yes|true))?$/.test(wish));
      // A sandboxed document could not reach the blank tab that it opened.
      if (stopped || !isTab || !url || !/^http/.test(url.protocol) || origin === 'null')
        return Reflect.apply(target, self, args);
      const tab: Window | null = Reflect.apply(target, self, []);
      if (!tab) return tab;
      const keepsOpener = wishes.length === 0;
      const goOn = (released?: Event) => {
        released?.preventDefault();
        clear(fallback);
        removeEventListener(`${channel}:release`, goOn);
        if (!keepsOpener) tab.opener = null;
        if (!wishes.some((wish) => wish.startsWith('noreferrer'))) tab.location.replace(url);
        else
          Object.assign(tab.document.createElement('a'), {
            href: url.href,
            target: '_self',
            rel: 'noreferrer',
          }).click();
      };
      const fallback = set(goOn, HOLD_MS);
      addEventListener(`${channel}:release`, goOn);
      return keepsOpener ? tab : null;
    },
  });

  const answer = (event: Event) => {
    const question = (event as CustomEvent<string>).detail;
    if (question !== 'stop') {
      const hasTimers = [...pending.values()].some(({ caused }) => caused || question !== 'caused');
      if (hasTimers || (awaitsFrame && question === 'timers or frames')) event.preventDefault();
      return;
    }
    stopped = true;
    removeEventListener(channel, answer);
    if (window.setTimeout === setWrapper) window.setTimeout = set;
    if (window.clearTimeout === clearWrapper) window.clearTimeout = clear;
    if (window.requestAnimationFrame === frameWrapper) window.requestAnimationFrame = frame;
    if (window.open === openWrapper) window.open = open;
  };
  addEventListener(channel, answer);
  window.setTimeout = setWrapper;
  window.clearTimeout = clearWrapper;
  window.requestAnimationFrame = frameWrapper;
  window.open = openWrapper;
}
