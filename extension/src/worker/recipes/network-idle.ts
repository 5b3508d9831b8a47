// Tracks a tab's mutating requests through webRequest, which works while the debugger is detached.

import { sleep } from '../../common/timeout';
import type { Effects } from '../../protocol/wire';
import type { PageAccess } from '../documents/page-access';
import { mayMutate } from '../driver/mutation';
import { onWebRequest, type RequestFilter } from '../driver/web-requests';
import type { Page } from '../policy/pages';
import { pageOfTab } from '../state/pages';
import { identityCovers } from '../state/workspace';

const POLL_INTERVAL_MS = 50;
/** A script that has sent a form goes to the next page a moment after the answer. */
const QUIET_MS = 300;
const TIMEOUT_MS = 8000;

interface Watch {
  mutated: boolean;
  /** The error status of each URL whose latest such request was rejected. */
  readonly rejected: Map<string, number>;
  readonly pending: Set<string>;
  stop(): void;
}

/** In memory only: a restarted worker may have missed requests. */
const watches = new Map<number, Watch>();

export function watchRequests({ tabId, identityId }: Page): void {
  for (const id of watches.keys()) {
    if (id === tabId || !pageOfTab(id)) stopWatchingRequests(id);
  }
  const stop = new AbortController();
  const watch: Watch = { mutated: false, rejected: new Map(), pending: new Set(), stop: () => stop.abort() };
  const filter: RequestFilter = { tabId, types: ['main_frame', 'sub_frame', 'xmlhttprequest'] };
  onWebRequest('onBeforeRequest', filter, stop.signal, (request) => {
    if (!identityCovers(identityId, request.url) || !mayMutate(request)) return;
    watch.mutated = true;
    watch.pending.add(request.requestId);
  });
  onWebRequest('onResponseStarted', filter, stop.signal, ({ requestId, url, statusCode }) => {
    if (watch.pending.has(requestId) && statusCode >= 400) watch.rejected.set(url, statusCode);
    else watch.rejected.delete(url);
  });
  for (const name of ['onCompleted', 'onErrorOccurred'] as const) {
    onWebRequest(name, filter, stop.signal, ({ requestId }) => watch.pending.delete(requestId));
  }
  watches.set(tabId, watch);
}

/** What the tab has sent that could change its site. Undefined if the worker was not watching all the time. */
export function stopWatchingRequests(tabId: number): Pick<Effects, 'wrote' | 'rejectedWith'> | undefined {
  const watch = watches.get(tabId);
  watches.delete(tabId);
  watch?.stop();
  return watch && { wrote: watch.mutated, rejectedWith: [...watch.rejected.values()][0] ?? 0 };
}

/** Waits for loads and requests that began without the debugger: a person presses Done right after their click. */
export async function awaitNetworkIdle({ tabId, signal, remainingMs }: PageAccess): Promise<void> {
  const limit = performance.now() + Math.min(TIMEOUT_MS, remainingMs());
  for (let busyAt = performance.now(); performance.now() < Math.min(busyAt + QUIET_MS, limit); ) {
    signal.throwIfAborted();
    const { status } = await chrome.tabs.get(tabId);
    if (status === 'loading' || watches.get(tabId)?.pending.size) busyAt = performance.now();
    await sleep(POLL_INTERVAL_MS);
  }
}
