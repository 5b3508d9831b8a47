// Without the debugger, webRequest still tells whether a tab has sent its site anything, and when that is over.

import type { Visit } from '../documents/page-access';
import { type Page, pageOfTab } from '../state/pages';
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
  const { onBeforeRequest, onCompleted, onErrorOccurred } = chrome.webRequest;
  const began = (request: { requestId: string; method: string; url: string }): undefined => {
    if (!identityCovers(identityId, request.url) || !mayMutate(request)) return;
    watch.mutated = true;
    watch.pending.add(request.requestId);
  };
  const ended = ({ requestId }: { requestId: string }) => void watch.pending.delete(requestId);
  const watch: Watch = {
    mutated: false,
    pending: new Set(),
    stop() {
      onBeforeRequest.removeListener(began);
      onCompleted.removeListener(ended);
      onErrorOccurred.removeListener(ended);
    },
  };
  const filter: chrome.webRequest.RequestFilter = {
    tabId,
    urls: ['http://*/*', 'https://*/*'],
    types: ['main_frame', 'sub_frame', 'xmlhttprequest'],
  };
  onBeforeRequest.addListener(began, filter);
  onCompleted.addListener(ended, filter);
  onErrorOccurred.addListener(ended, filter);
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
export async function awaitCalm({ tabId, signal, remainingMs }: Visit): Promise<void> {
  const limit = performance.now() + Math.min(PATIENCE_MS, remainingMs());
  for (let busyAt = performance.now(); performance.now() < Math.min(busyAt + QUIET_MS, limit); ) {
    signal.throwIfAborted();
    const { status } = await chrome.tabs.get(tabId);
    if (status === 'loading' || watches.get(tabId)?.pending.size) busyAt = performance.now();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
