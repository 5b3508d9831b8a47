import type { Tab } from './tab';
import { onWebRequest } from './web-requests';

const watched = new WeakSet<Tab>();

/**
 * From now until the Tab ends, tells its requests of each response that has arrived whole. The debugger reports the
 * end of a `no-store` body only once the page reads it, so to it a slow body and an unread one look the same.
 * Adding and removing a webRequest listener is too dear to do for each action.
 */
export function watchArrivals(tab: Tab): void {
  if (tab.ended.aborted || watched.has(tab)) return;
  watched.add(tab);
  onWebRequest('onCompleted', { types: ['xmlhttprequest'], tabId: tab.id }, tab.ended, ({ url }) => {
    tab.requests.noteArrival(url);
    tab.wake();
  });
}
