import type { Tab } from './tab';

const watched = new WeakSet<Tab>();

/**
 * From now until the Tab ends, tells its requests of each response that has arrived whole. The debugger reports the
 * end of a `no-store` body only once the page reads it, so to it a slow body and an unread one look the same.
 * Adding and removing a webRequest listener is too dear to do for each action.
 */
export function watchArrivals(tab: Tab): void {
  if (tab.ended.aborted || watched.has(tab)) return;
  watched.add(tab);
  const { onCompleted } = chrome.webRequest;
  const listener = ({ url }: { url: string }) => {
    tab.requests.arrived(url);
    tab.wake();
  };
  onCompleted.addListener(listener, { urls: ['http://*/*', 'https://*/*'], types: ['xmlhttprequest'], tabId: tab.id });
  tab.ended.addEventListener('abort', () => onCompleted.removeListener(listener));
}
