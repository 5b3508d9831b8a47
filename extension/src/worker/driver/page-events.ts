import { CDP, type TabEvent } from './cdp';
import type { Tab } from './tab';

function anyOf(...methods: TabEvent['method'][]) {
  return ({ method }: TabEvent) => methods.includes(method);
}

/** What can happen in any frame of a tab. */
const PAGE_EVENTS = {
  navigationStarted: anyOf('Page.frameStartedNavigating'),
  navigationEnded: anyOf('Page.frameNavigated', 'Page.navigatedWithinDocument', 'Page.frameStoppedLoading'),
  /** The first sign of a navigation of any kind, also within a document or in a new tab. */
  navigationAttempted: anyOf(
    'Page.frameRequestedNavigation',
    'Page.frameStartedNavigating',
    'Page.navigatedWithinDocument',
    'Page.windowOpen',
  ),
  windowOpen: anyOf('Page.windowOpen'),
  navigationToNewTab: ({ method, params }: TabEvent) =>
    method === 'Page.frameRequestedNavigation' && /^new/.test(params.disposition),
  leavePromptOpened: ({ method, params }: TabEvent) =>
    method === 'Page.javascriptDialogOpening' && params.type === 'beforeunload',
  dialogClosed: anyOf('Page.javascriptDialogClosed'),
};

export function onPageEvent(tab: Tab, signal: AbortSignal, name: keyof typeof PAGE_EVENTS, listener: () => void): void {
  tab[CDP].events.listen(signal, (event) => PAGE_EVENTS[name](event) && listener());
}

export interface SentRequest {
  method: string;
  url: string;
  urlFragment?: string;
  postData?: string;
  requestId: string;
  isDocument: boolean;
  isTopFrame: boolean;
  isRedirect: boolean;
}

export function onRequestSent(tab: Tab, signal: AbortSignal, listener: (request: SentRequest) => void): void {
  tab[CDP].events.listen(signal, ({ method, params }) => {
    if (method !== 'Network.requestWillBeSent') return;
    const { request, requestId, type, frameId = '', redirectResponse } = params;
    listener({
      ...request,
      requestId,
      isDocument: type === 'Document',
      isTopFrame: tab.loads.isTop(frameId),
      isRedirect: Boolean(redirectResponse),
    });
  });
}

export function onResponse(tab: Tab, signal: AbortSignal, listener: (requestId: string, status: number) => void): void {
  tab[CDP].events.listen(signal, ({ method, params }) => {
    if (method === 'Network.responseReceived') listener(params.requestId, params.response.status);
  });
}

/** Calls `listener` with the HTTP status of each new top document. */
export function onDocumentResponse(tab: Tab, signal: AbortSignal, listener: (status: number) => void): void {
  tab[CDP].events.listen(signal, ({ method, params }) => {
    if (method === 'Network.responseReceived' && params.type === 'Document' && tab.loads.isTop(params.frameId ?? '')) {
      listener(params.response.status);
    }
  });
}
