import * as v from 'valibot';
import { hashOf } from '../../common/hash';
import { siteCovers, webUrl } from '../../common/site';
import { RecorderReport, RecorderRequest } from '../../protocol/teaching';
import { mayMutate } from '../driver/mutation';
import { onWebRequest, type RequestFilter } from '../driver/web-requests';
import { pageOfTab } from '../state/pages';
import { recordedTabs, recording } from '../state/teaching';
import { discardTeaching, finishTeaching, recordReport, recordTabEvent } from './lifecycle';
import { injectRecorder, registerRecorder } from './scripts';

// Adds what pages and the browser report about the recorded tabs to the recording.

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

/** The transitions that begin in the browser's own interface, and not in a page. */
const BY_ADDRESS = /^(typed|auto_bookmark|generated|keyword|keyword_generated)$/;
const WORKER_START_MS = 2000;

/** Each tab's address before any redirect. Without it, after a worker restart, the final address is used. */
const requestedUrls = new Map<number, string>();
let watchingRequests: AbortController | undefined;

/** Returns true if it will answer, as Chrome requires. */
export function onRecorderMessage(
  message: unknown,
  { id, tab, frameId = 0 }: chrome.runtime.MessageSender,
  answer: (isRecorded: boolean) => void,
  loaded: Promise<unknown>,
): boolean {
  const tabId = tab?.id;
  if (id !== chrome.runtime.id || tabId === undefined) return false;
  if (!v.is(RecorderReport, message) && !v.is(RecorderRequest, message)) return false;
  loaded
    .then(() => {
      const isRecorded = recordedTabs().includes(tabId);
      answer(isRecorded);
      if (message.type === 'recorded') return recordReport(tabId, frameId, message);
      if (isRecorded && message.type === 'finish_teaching') return finishTeaching();
      if (isRecorded && message.type === 'discard_teaching') return discardTeaching();
    })
    .catch(console.error);
  return true;
}

export function onRecordedTabNavigating({
  tabId,
  frameId,
  url,
}: {
  tabId: number;
  frameId: number;
  url: string;
}): void {
  if (frameId === 0 && recordedTabs().includes(tabId)) requestedUrls.set(tabId, url);
}

export function onRecordedTabNavigated(navigation: Navigation): void {
  const { tabId, frameId, url, timeStamp: at, transitionType, transitionQualifiers } = navigation;
  if (!recordedTabs().includes(tabId)) return;
  // Chrome refuses error pages and its own pages.
  void injectRecorder(tabId, frameId).catch(() => {});
  if (frameId !== 0) return;
  const requested = requestedUrls.get(tabId) ?? url;
  requestedUrls.delete(tabId);
  if (isDuringRestart(at)) recording.update((value) => value && Object.assign(value, { mayHaveGap: true }));
  const isByAddress = BY_ADDRESS.test(transitionType) && !transitionQualifiers.includes('client_redirect');
  if (transitionQualifiers.includes('forward_back')) recordTabEvent(tabId, { kind: 'returned', at, url });
  else if (isByAddress) recordTabEvent(tabId, { kind: 'navigated', at, url: requested });
  else if (webUrl(requested)?.search) recordTabEvent(tabId, { kind: 'requested', at, url: requested });
  if (webUrl(url)) recordTabEvent(tabId, { kind: 'loaded', at, url });
}

function isDuringRestart(time: number): boolean {
  const startedAt = recording.value?.events[0]?.at ?? time;
  return startedAt < performance.timeOrigin && time < performance.timeOrigin + WORKER_START_MS;
}

/** Back and forward within one document. */
export function onRecordedHistoryMoved({ tabId, frameId, url, timeStamp: at, transitionQualifiers }: Navigation): void {
  if (frameId === 0 && transitionQualifiers.includes('forward_back'))
    recordTabEvent(tabId, { kind: 'returned', at, url });
}

export function onRecordedTabOpened(details: { sourceTabId: number; tabId: number; timeStamp: number }): void {
  const { sourceTabId: openerId, tabId, timeStamp: at } = details;
  if (!recordedTabs().includes(openerId)) return;
  recording.update((value) => value?.tabIds.push(tabId));
  recordTabEvent(tabId, { kind: 'opened', at, openerId });
}

/** Closing the last recorded tab finishes the recording, or discards it if nothing was done. */
export async function onRecordedTabClosed(tabId: number, { isWindowClosing }: { isWindowClosing: boolean }) {
  if (!recordedTabs().includes(tabId)) return;
  recordTabEvent(tabId, { kind: 'closed', at: Date.now() });
  recording.update((value) => value?.tabIds.splice(value.tabIds.indexOf(tabId), 1));
  if (recordedTabs().length > 0) return;
  if (recording.value?.events.some(({ kind }) => kind === 'action')) await finishTeaching({ quietly: isWindowClosing });
  else await discardTeaching();
}

/** Derives the listeners and the registered script from the state. An agent's work is never recorded. */
export function syncTeaching(): void {
  void registerRecorder();
  if (recordedTabs().some(pageOfTab)) finishTeaching({ quietly: true }).catch(console.error);
  if (recordedTabs().length > 0) {
    watchingRequests ??= watchRequests();
  } else {
    watchingRequests?.abort();
    watchingRequests = undefined;
    requestedUrls.clear();
  }
}

/** Of all tabs, because a tab that the recorded one opens sends its first request at once. */
function watchRequests(): AbortController {
  const stop = new AbortController();
  const filter: RequestFilter = { types: ['main_frame', 'sub_frame', 'xmlhttprequest'] };
  const isWrite = (request: { url: string; method: string }) =>
    siteCovers(recording.value?.site ?? '', request.url) && mayMutate(request);
  onWebRequest('onBeforeRequest', filter, stop.signal, (request) => {
    const { tabId, timeStamp: at, url } = request;
    if (isWrite(request)) recordTabEvent(tabId, { kind: 'wrote', at, path: hashOf(new URL(url).pathname) });
  });
  onWebRequest('onHeadersReceived', filter, stop.signal, (response) => {
    const { tabId, timeStamp: at, statusCode: status, responseHeaders = [] } = response;
    if (status >= 400 && isWrite(response)) recordTabEvent(tabId, { kind: 'rejected', at, status });
    const disposition = responseHeaders.find(({ name }) => name.toLowerCase() === 'content-disposition')?.value ?? '';
    if (response.type !== 'xmlhttprequest' && /^\s*attachment/i.test(disposition))
      recordTabEvent(tabId, { kind: 'download', at });
  });
  return stop;
}
