import type { Needs, TabOrder, TabRequest } from '../../protocol/prompt-guard';
import type { Guard } from './prompt-guard';

interface Opening {
  /** A window's name, or `_blank`. */
  target: string;
  url?: URL;
  keepsOpener: boolean;
  features?: string;
  /** Loads the address in the tab. `nameOf` names it if it has no name, for use as a target. */
  load?(nameOf: () => string, tab: Window | undefined): void;
}

export interface NewTabs {
  /** Returns a stand-in for the tab's window, or undefined if the page must go on as it would unguarded. */
  open(opening: Opening): Window | undefined;
  /** Calls `then` once the awaited tabs are loading. False, with no call, if none is awaited. */
  afterwards(then: () => void): boolean;
  /** Opens and loads the awaited tabs now, though they then come forward. Also those of frames of this origin. */
  hurry(): void;
}

/** Stands in for a window that `force` opens if the page cannot wait. */
export interface AwaitedWindow {
  readonly name: string;
  isLoading: boolean;
  /** Null if Chrome blocked it. */
  tab?: Window | null;
  readonly queued: ((tab: Window) => void)[];
  load?: Opening['load'];
  /** @param keepsGlobals whether what the page puts on the window must still be there when its address has loaded */
  force(keepsGlobals?: boolean): Window | null;
}

/**
 * Postpones a page's new tabs until the worker has one in the background (see windows/new-tabs.ts) and can catch
 * its download. It is sent to the page's own world as text, so it can use nothing from this module.
 *
 * @param signalKey the key whose release tells the page to open its tabs
 */
export function postponeNewTabs(
  { key, report, wrap, isOn, isSandboxed, sameOriginFrames, keepListening }: Guard,
  standInFor: (awaited: AwaitedWindow) => Window,
  signalKey: string,
): NewTabs {
  /** With no word from the worker by then the page goes on alone, while the click still lets it open a tab. */
  const PATIENCE_MS = 3500;
  /** The same, once the worker is making a tab. */
  const MAKING_MS = 12_000;
  const POLL_MS = 4;
  const { open, setTimeout, clearTimeout } = window;
  interface Request extends AwaitedWindow, Opening {
    id: string;
    standIn?: Window;
    timer: number;
    /** Holds the extension's frame, which is the tab's first opener. */
    frame?: Element;
    isAdopted?: boolean;
  }
  const awaited = new Set<Request>();
  const named = new Map<string, Request>();
  const followers: (() => void)[] = [];

  // Chrome brings an existing window forward when a page names it while a click's activation lasts.
  // A text field has no picker to show, and asking for it ends the activation.
  const useUpActivation = () => {
    try {
      document.createElement('input').showPicker();
    } catch {
      // There is none, or this frame has another origin than the top document.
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

  /** A window of its own is what costs least, unless the worker's key is being handled: the focus returns from it. */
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
    if (!awaited.delete(request)) return;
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
    if (awaited.size === 0) for (const follower of followers.splice(0)) follower();
  };
  const goOnAlone = (request: Request) => {
    request.tab ??= request.force();
    finish(request);
  };

  /** Takes over the tab that the worker has made, and gives it what a tab of the page's own making starts with. */
  const adopt = async (request: Request, name: string, viaBlank: boolean) => {
    request.isAdopted = true;
    const tab = request.keepsOpener ? open('', name) : undefined;
    if (tab && viaBlank) {
      request.force = () => tab;
      tab.location.replace('about:blank');
      const isWaiting = () => awaited.has(request) && !tab.closed && !attempt(() => tab.document);
      while (isWaiting()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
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
    if (order.kind === 'hurry') hurry();
    for (const request of [...awaited].filter(({ isAdopted }) => !isAdopted)) {
      if (order.kind === 'open tabs') openNow(request, request.features ?? '');
      if (order.kind === 'open windows') openNow(request);
      if (order.kind === 'release' && request.tab) finish(request);
      if (!('id' in order) || order.id !== request.id || request.tab) continue;
      if (order.kind === 'adopt') void adopt(request, order.name, order.viaBlank);
      else {
        clearTimeout(request.timer);
        request.timer = setTimeout(() => goOnAlone(request), MAKING_MS);
        request.frame = Object.assign(document.createElement('div'), { style: 'display: none !important' });
        const frame = Object.assign(document.createElement('iframe'), { src: order.url });
        request.frame.attachShadow({ mode: 'closed' }).append(frame);
        document.documentElement.append(request.frame);
      }
    }
  });

  const orderFrames = (scope: Window, kind: 'open tabs' | 'hurry') => {
    for (const { performance } of sameOriginFrames(scope))
      performance.dispatchEvent(new CustomEvent(`${key}:tabs`, { detail: `{"kind":"${kind}"}` }));
  };

  keepListening('keyup', (event) => {
    if (!event.isTrusted || event.key !== signalKey || !event.ctrlKey || !event.metaKey) return;
    event.stopImmediatePropagation();
    orderFrames(top ?? window, 'open tabs');
  });

  const hurry = () => [...awaited].forEach(goOnAlone);
  // The activation could run out while a dialog is open.
  for (const dialog of ['alert', 'confirm', 'prompt']) {
    wrap(window, dialog, (native) => {
      hurry();
      return native();
    });
  }
  const afterwards = (then: () => void) => awaited.size > 0 && followers.push(then) > 0;
  wrap(URL, 'revokeObjectURL', (native) => void (afterwards(native) || native()));

  const hasFrameNamed = (scope: Window, name: string): boolean => {
    let isNamed = false;
    attempt(() => {
      isNamed = scope.name === name;
    });
    for (let index = 0; index < scope.length && scope[index] && !isNamed; index++) {
      const frame = scope[index] as Window;
      // A frame of another origin does not tell its name, but its parent has it as a property.
      attempt(() => {
        isNamed = Reflect.get(scope, name) === frame;
      });
      isNamed ||= hasFrameNamed(frame, name);
    }
    return isNamed;
  };

  const ask = (opening: Opening, name: string) => {
    const id = `tab${Math.random().toString(36).slice(2)}`;
    const timer = setTimeout(() => goOnAlone(request), PATIENCE_MS);
    const request: Request = {
      ...opening,
      id,
      name,
      timer,
      isLoading: false,
      queued: [],
      // Chrome keeps a new window's globals only for an address of this origin that it was opened with.
      force(keepsGlobals) {
        const isDirect = keepsGlobals && opening.url?.origin === origin && request.load === opening.load;
        return openNow(request, undefined, isDirect ? opening.url : undefined);
      },
    };
    request.standIn = standInFor(request);
    awaited.add(request);
    const replacesTab = named.has(name);
    if (name) named.set(name, request);
    // What the page does with the window straight away decides what it needs.
    queueMicrotask(() => {
      const isElsewhere = opening.url && opening.url.origin !== origin && request.queued.length === 0;
      const needs: Needs = opening.keepsOpener ? (isElsewhere ? 'opener' : 'origin') : 'nothing';
      const asked: TabRequest = { id, name, replacesTab, needs, isPopup: Boolean(opening.features), isSandboxed };
      if (request.tab === undefined) report({ kind: 'tab', ...asked });
    });
    return request.standIn;
  };

  return {
    afterwards,
    hurry: () => orderFrames(window, 'hurry'),
    open(opening) {
      const { target, url } = opening;
      const name = /^_blank$/i.test(target) ? '' : target;
      // The page above is about to go, and tells no frame of another origin.
      if (window !== top && /^_(parent|top)$/i.test(name)) hurry();
      // A document without an origin could not reach the blank tab that it opened.
      if (!isOn() || origin === 'null' || /^_(self|parent|top)$/i.test(name)) return undefined;
      if (url && !/^(https?:|blob:|about:blank)/.test(url.href)) return undefined;
      if (name && hasFrameNamed(top ?? window, name)) return undefined;
      const earlier = named.get(name);
      if (earlier && awaited.has(earlier)) {
        earlier.load = opening.load ?? earlier.load;
        return earlier.standIn;
      }
      if (earlier?.tab && !earlier.tab.closed) {
        useUpActivation();
        opening.load?.(() => name, earlier.tab);
        return earlier.standIn;
      }
      // The page then reaches that window by itself, as it has no activation left.
      if (name && window.opener && hasFrameNamed(window.opener, name)) useUpActivation();
      // Without an activation it is for Chrome's pop-up blocker to decide.
      return navigator.userActivation.isActive ? ask(opening, opening.keepsOpener ? name : '') : undefined;
    },
  };
}
