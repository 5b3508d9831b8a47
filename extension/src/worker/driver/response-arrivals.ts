import type { Tab } from './tab';
import { onWebRequest } from './web-requests';

const watched = new WeakSet<Tab>();

/**
 * Reports each completed response to `tab.requests` until the Tab ends. The debugger reports the end of a `no-store`
 * body only once the page reads it, so it cannot tell a slow body from an unread one. Adding and removing a webRequest
 * listener is too expensive to do for each action.
 */
export function watchArrivals(tab: Tab): void {
  if (tab.ended.aborted || watched.has(tab)) return;
  watched.add(tab);
  onWebRequest('onCompleted', { types: ['xmlhttprequest'], tabId: tab.id }, tab.ended, ({ url }) => {
    tab.requests.recordArrival(url);
    tab.wake();
  });
}
