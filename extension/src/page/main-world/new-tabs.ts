import type { Needs, TabOrder, TabRequest } from '../../protocol/prompt-guard';
import type { Guard } from './prompt-guard';

interface OpenOptions {
  /** A window's name, or `_blank`. */
  target: string;
  url?: URL;
  keepsOpener: boolean;
  features?: string;
  /**
   * Loads the URL in the tab. `nameOf` returns the tab's name for use as a target, and first gives it one if needed.
   */
  load?(nameOf: () => string, tab: Window | undefined): void;
}

export interface NewTabs {
  /** Returns a proxy for the tab's window, or undefined if the browser's default behaviour should apply. */
  open(options: OpenOptions): Window | undefined;
  /** Calls `then` once the pending tabs are loading. If none is pending, returns false and does not call it. */
  runAfterTabsLoad(then: () => void): boolean;
  /** Opens and loads the pending tabs now, also those of same-origin frames, although they then come to the front. */
  openPendingNow(): void;
}

/** A window that the page has asked for, and that may not exist yet. `force` opens it if the page cannot wait. */
export interface PendingWindow {
  readonly name: string;
  isLoading: boolean;
  /** Null if Chrome blocked it. */
  tab?: Window | null;
  readonly queued: ((tab: Window) => void)[];
  load?: OpenOptions['load'];
  /** @param keepsGlobals whether properties that the page sets on the window must survive the load of its URL */
  force(keepsGlobals?: boolean): Window | null;
}

/**
 * Postpones a page's new tabs until the worker has created one in the background and can intercept its download. This
 * function is sent to the main world as text, so it must be self-contained.
 *
 * @param signalKey the key whose release tells the page to open its tabs
 */
export function postponeNewTabs(
  { key, report, wrap, isOn, isSandboxed, sameOriginFrames, keepListening }: Guard,
  proxyFor: (pending: PendingWindow) => Window,
  signalKey: string,
): NewTabs {
  /**
   * If the worker has not answered by then, the page opens the tab itself, while the click's activation still lasts.
   */
  const WORKER_TIMEOUT_MS = 3500;
  /** The same timeout, once the worker has started to create a tab. */
  const TAB_CREATION_TIMEOUT_MS = 12_000;
  const POLL_INTERVAL_MS = 4;
  const { open, setTimeout, clearTimeout } = window;
  interface Request extends PendingWindow, OpenOptions {
    id: string;
    proxy?: Window;
    timer: number;
    /** The host of the extension's hidden frame, which is the tab's first opener. */
    frame?: Element;
    isAdopted?: boolean;
  }
  const pending = new Set<Request>();
  const named = new Map<string, Request>();
  const loadCallbacks: (() => void)[] = [];

  // Chrome brings an existing window to the front when a page targets it during a user activation. `showPicker` on a
  // text input shows nothing, and consumes the activation.
  const useUpActivation = () => {
    try {
      document.createElement('input').showPicker();
    } catch {
      // There is no activation, or this frame has another origin than the top document.
    }
  };

  const attempt = (step: () => unknown) => {
    try {
      step();
      return true;
    } catch {
      return false; // The tab shows another origin, or has closed.
    }
  };
  const flush = ({ queued, tab }: Request) => {
    for (const step of queued.splice(0)) if (tab) attempt(() => step(tab));
  };

  /**
   * A popup window disturbs the person least, since the focus returns from it. While the worker's signal key is being
   * handled, the caller passes the page's own features instead.
   */
  const openNow = (request: Request, features = request.features || 'popup', url?: URL) => {
    if (request.tab === undefined) {
      request.tab = open(url ?? '', request.id, features);
      if (url) request.load = undefined;
      report({ kind: 'tab_over', id: request.id, outcome: request.tab ? 'opened' : 'blocked' });
      if (url || !request.tab) finish(request);
    }
    flush(request);
    return request.tab;
  };

  const finish = (request: Request, name = request.id) => {
    if (!pending.delete(request)) return;
    clearTimeout(request.timer);
    const { tab } = request;
    flush(request);
    request.isLoading = true;
    if (tab && !request.keepsOpener) tab.opener = null;
    const isRenamed = tab && attempt(() => Object.assign(tab, { name: request.name }));
    const nameOf = () => {
      if (isRenamed) tab.name ||= name;
      return isRenamed ? tab.name : name;
    };
    if (tab !== null) attempt(() => request.load?.(nameOf, tab));
    // This also ends the link to a tab that keeps no opener.
    request.frame?.remove();
    if (pending.size === 0) for (const callback of loadCallbacks.splice(0)) callback();
  };
  const openWithoutWorker = (request: Request) => {
    request.tab ??= request.force();
    finish(request);
  };

  /** Takes over the tab that the worker has created, and gives it the state of a tab that the page opened itself. */
  const adopt = async (request: Request, name: string, viaBlank: boolean) => {
    request.isAdopted = true;
    const tab = request.keepsOpener ? open('', name) : undefined;
    if (tab && viaBlank) {
      request.force = () => tab;
      tab.location.replace('about:blank');
      const isWaiting = () => pending.has(request) && !tab.closed && !attempt(() => tab.document);
      while (isWaiting()) await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
      attempt(() => {
        for (const item of Object.entries(sessionStorage)) tab.sessionStorage.setItem(...item);
      });
    }
    request.tab = tab;
    finish(request, name);
    report({ kind: 'tab_over', id: request.id, outcome: 'adopted' });
  };

  performance.addEventListener(`${key}:tabs`, (event) => {
    const order: TabOrder | { kind: 'open tabs' | 'hurry' } = JSON.parse((event as CustomEvent).detail);
    if (order.kind === 'use up activation') useUpActivation();
    if (order.kind === 'hurry') openPendingNow();
    for (const request of [...pending].filter(({ isAdopted }) => !isAdopted)) {
      if (order.kind === 'open tabs') openNow(request, request.features ?? '');
      if (order.kind === 'open windows') openNow(request);
      if (order.kind === 'release' && request.tab) finish(request);
      if (!('id' in order) || order.id !== request.id || request.tab) continue;
      if (order.kind === 'adopt') void adopt(request, order.name, order.viaBlank);
      else {
        clearTimeout(request.timer);
        request.timer = setTimeout(() => openWithoutWorker(request), TAB_CREATION_TIMEOUT_MS);
        request.frame = Object.assign(document.createElement('div'), { style: 'display: none !important' });
        const frame = Object.assign(document.createElement('iframe'), { src: order.url });
        request.frame.attachShadow({ mode: 'closed' }).append(frame);
        document.documentElement.append(request.frame);
      }
    }
  });

  const sendToFrames = (scope: Window, kind: 'open tabs' | 'hurry') => {
    for (const { performance } of sameOriginFrames(scope))
      performance.dispatchEvent(new CustomEvent(`${key}:tabs`, { detail: `{"kind":"${kind}"}` }));
  };

  keepListening('keyup', (event) => {
    if (!event.isTrusted || event.key !== signalKey || !event.ctrlKey || !event.metaKey) return;
    event.stopImmediatePropagation();
    sendToFrames(top ?? window, 'open tabs');
  });

  const openPendingNow = () => [...pending].forEach(openWithoutWorker);
  // Opens the pending tabs before a dialog, since the activation could expire while the dialog is open.
  for (const dialog of ['alert', 'confirm', 'prompt']) {
    wrap(window, dialog, (native) => {
      openPendingNow();
      return native();
    });
  }
  const runAfterTabsLoad = (then: () => void) => pending.size > 0 && loadCallbacks.push(then) > 0;
  wrap(URL, 'revokeObjectURL', (native) => void (runAfterTabsLoad(native) || native()));

  const hasFrameNamed = (scope: Window, name: string): boolean => {
    let isNamed = false;
    attempt(() => {
      isNamed = scope.name === name;
    });
    for (let index = 0; index < scope.length && scope[index] && !isNamed; index++) {
      const frame = scope[index] as Window;
      // The name of a cross-origin frame cannot be read, but its parent has a property of that name.
      attempt(() => {
        isNamed = Reflect.get(scope, name) === frame;
      });
      isNamed ||= hasFrameNamed(frame, name);
    }
    return isNamed;
  };

  const requestTab = (options: OpenOptions, name: string) => {
    const id = `tab${Math.random().toString(36).slice(2)}`;
    const timer = setTimeout(() => openWithoutWorker(request), WORKER_TIMEOUT_MS);
    const request: Request = {
      ...options,
      id,
      name,
      timer,
      isLoading: false,
      queued: [],
      // Chrome keeps a new window's globals only for an address of this origin that it was opened with.
      force(keepsGlobals) {
        const isDirect = keepsGlobals && options.url?.origin === origin && request.load === options.load;
        return openNow(request, undefined, isDirect ? options.url : undefined);
      },
    };
    request.proxy = proxyFor(request);
    pending.add(request);
    const replacesTab = named.has(name);
    if (name) named.set(name, request);
    // The tab's requirements depend on what the page does with the window in the current task.
    queueMicrotask(() => {
      const isCrossOrigin = options.url && options.url.origin !== origin && request.queued.length === 0;
      const needs: Needs = options.keepsOpener ? (isCrossOrigin ? 'opener' : 'origin') : 'nothing';
      const asked: TabRequest = { id, name, replacesTab, needs, isPopup: Boolean(options.features), isSandboxed };
      if (request.tab === undefined) report({ kind: 'tab', ...asked });
    });
    return request.proxy;
  };

  return {
    runAfterTabsLoad,
    openPendingNow: () => sendToFrames(window, 'hurry'),
    open(options) {
      const { target, url } = options;
      const name = /^_blank$/i.test(target) ? '' : target;
      // The parent page is about to navigate, and does not notify cross-origin frames.
      if (window !== top && /^_(parent|top)$/i.test(name)) openPendingNow();
      // A document with an opaque origin could not access the blank tab that it opened.
      if (!isOn() || origin === 'null' || /^_(self|parent|top)$/i.test(name)) return undefined;
      if (url && !/^(https?:|blob:|about:blank)/.test(url.href)) return undefined;
      if (name && hasFrameNamed(top ?? window, name)) return undefined;
      const earlier = named.get(name);
      if (earlier && pending.has(earlier)) {
        earlier.load = options.load ?? earlier.load;
        return earlier.proxy;
      }
      if (earlier?.tab && !earlier.tab.closed) {
        useUpActivation();
        options.load?.(() => name, earlier.tab);
        return earlier.proxy;
      }
      // Without an activation, the page can target that window itself and not bring it to the front.
      if (name && window.opener && hasFrameNamed(window.opener, name)) useUpActivation();
      // Without an activation, Chrome's pop-up blocker decides.
      return navigator.userActivation.isActive ? requestTab(options, options.keepsOpener ? name : '') : undefined;
    },
  };
}
