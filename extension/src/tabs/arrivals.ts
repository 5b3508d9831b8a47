import type { Cause } from './requests';
import type { Tab } from './tab';

/**
 * Tells `cause` of each response that has arrived whole, until `signal` aborts. The debugger reports the end
 * of a `no-store` body only once the page reads it, so to it a slow body and an unread one look the same.
 */
export function watchArrivals(tab: Tab, cause: Cause, signal: AbortSignal): void {
  if (signal.aborted) return;
  const { onCompleted } = chrome.webRequest;
  const listener = ({ url }: { url: string }) => {
    cause.arrived(url);
    tab.wake();
  };
  onCompleted.addListener(listener, { urls: ['http://*/*', 'https://*/*'], types: ['xmlhttprequest'], tabId: tab.id });
  signal.addEventListener('abort', () => onCompleted.removeListener(listener));
}
