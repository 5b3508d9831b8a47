// Without the debugger, webRequest still tells whether a tab has sent its site anything, and when that is over.

import type { PageAccess } from '../documents/page-access';
import { onWebRequest, type RequestFilter } from '../driver/web-requests';
import type { Page } from '../policy/pages';
import { pageOfTab } from '../state/pages';
import { identityCovers } from '../state/workspace';
import { mayMutate } from './mutation';

const POLL_MS = 50;
/** A script that has sent a form goes to the next page a moment after the answer. */
const QUIET_MS = 300;
const PATIENCE_MS = 8000;

interface Watch {
  mutated: boolean;
  readonly pending: Set<string>;
  stop(): void;
}

/** In memory only: a new worker cannot vouch for the time before it. */
const watches = new Map<number, Watch>();

export function watchRequests({ tabId, identityId }: Page): void {
  for (const id of watches.keys()) {
    if (id === tabId || !pageOfTab(id)) stopWatchingRequests(id);
  }
  const stop = new AbortController();
  const watch: Watch = { mutated: false, pending: new Set(), stop: () => stop.abort() };
  const filter: RequestFilter = { tabId, types: ['main_frame', 'sub_frame', 'xmlhttprequest'] };
  onWebRequest('onBeforeRequest', filter, stop.signal, (request) => {
    if (!identityCovers(identityId, request.url) || !mayMutate(request)) return;
    watch.mutated = true;
    watch.pending.add(request.requestId);
  });
  for (const name of ['onCompleted', 'onErrorOccurred'] as const) {
    onWebRequest(name, filter, stop.signal, ({ requestId }) => watch.pending.delete(requestId));
  }
  watches.set(tabId, watch);
}

/** True if the tab is known to have sent nothing that could change its site. */
export function stopWatchingRequests(tabId: number): boolean {
  const watch = watches.get(tabId);
  watches.delete(tabId);
  watch?.stop();
  return watch?.mutated === false;
}

/** Waits for what was set off out of the debugger's sight: a person presses Done right after their click. */
export async function awaitNetworkIdle({ tabId, signal, remainingMs }: PageAccess): Promise<void> {
  const limit = performance.now() + Math.min(PATIENCE_MS, remainingMs());
  for (let busyAt = performance.now(); performance.now() < Math.min(busyAt + QUIET_MS, limit); ) {
    signal.throwIfAborted();
    const { status } = await chrome.tabs.get(tabId);
    if (status === 'loading' || watches.get(tabId)?.pending.size) busyAt = performance.now();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
