type EventName = Extract<keyof typeof chrome.webRequest, `on${string}`>;
type Details<E extends EventName> = Parameters<Parameters<(typeof chrome.webRequest)[E]['addListener']>[0]>[0];

export type RequestFilter = Pick<chrome.webRequest.RequestFilter, 'tabId' | 'types'>;

/**
 * Listens to a webRequest event of one tab's http(s) requests until `signal` aborts. These are the only listeners
 * that `main.ts` does not register: a permanent one would wake the worker for every request that the person makes.
 */
export function onWebRequest<E extends EventName>(
  name: E,
  filter: RequestFilter,
  signal: AbortSignal,
  listener: (details: Details<E>) => void,
): void {
  if (signal.aborted) return;
  const event = chrome.webRequest[name] as typeof chrome.webRequest.onCompleted;
  const forward = (details: unknown) => void listener(details as Details<E>);
  const urls = ['http://*/*', 'https://*/*'];
  event.addListener(forward, { ...filter, urls }, name === 'onHeadersReceived' ? ['responseHeaders'] : undefined);
  signal.addEventListener('abort', () => event.removeListener(forward));
}
