import { sleep } from '../../common/timeout';
import type { OpenedPage } from '../../protocol/wire';
import { tabOf } from '../driver/debugger';
import { setResponseHandler } from '../driver/intercepted-responses';
import { onPageEvent } from '../driver/page-events';
import { tabRequestsServed, takeUnserved } from '../windows/new-tabs';
import { beforeLoading } from '../windows/popups';
import type { Action } from './action';
import { noteBlockedRequest } from './blocked-requests';
import { downloadsOf } from './downloads/catcher';

/** How long a tab that the page asked for may take to appear. The pop-up blocker says nothing. */
const OPEN_TIMEOUT_MS = 1500;
/** How long a new tab may take to show whether it is a page or a download. */
const FIRST_RESPONSE_TIMEOUT_MS = 3000;
/** How long a blank tab may take to start loading. */
const BLANK_TIMEOUT_MS = 500;
const LOAD_TIMEOUT_MS = 500;
const POLL_INTERVAL_MS = 10;

interface Popups {
  /** Resolves when the page has the tabs that it has asked for so far. */
  waitForRequested(): Promise<unknown>;
  listOpened(): Promise<OpenedPage[]>;
}

/** Tracks the tabs that an action opens, for its reply, and catches the downloads that start in them. */
export function watchPopups(action: Action): Popups {
  const { tab, access } = action;
  const arrivals: Promise<unknown>[] = [];
  let requestedCount = 0;
  takeUnserved(tab);
  onPageEvent(tab, action.ended, 'windowOpen', () => requestedCount++);
  onPageEvent(tab, action.ended, 'navigationToNewTab', () => {
    requestedCount ||= 1;
  });
  beforeLoading(tab.id, action.ended, (tabId, url) => {
    const prepared = prepare(action, tabId, url);
    arrivals.push(prepared.then((download) => waitForLoad(action, tabId, url, download)).catch(() => {}));
    return prepared;
  });
  const waitForRequested = () => action.awaitPage(() => tabRequestsServed(tab)).catch(() => {});
  return {
    waitForRequested,
    async listOpened() {
      await waitForRequested();
      await poll(action, OPEN_TIMEOUT_MS, async () => arrivals.length >= requestedCount);
      if (takeUnserved(tab)) action.notes.push('The page asked for a new tab, which did not open.');
      else if (arrivals.length < requestedCount)
        action.notes.push('The page asked for a new tab, and the browser blocked it.');
      await Promise.all(arrivals);
      return access.openedPages();
    },
  };
}

const isBlank = (address?: string) => !address || address === 'about:blank';

/** Chrome saves a new tab's download to the person's folder unless the debugger attaches before it loads. */
async function prepare(action: Action, tabId: number, url: string): Promise<{ isTaken: boolean }> {
  const download = { isTaken: false };
  action.access.signal.throwIfAborted();
  const popup = tabOf(tabId);
  popup.prompts.enableDuring(action.ended);
  if (!isBlank(url)) return download;
  setResponseHandler(popup, (response) => {
    const taken = downloadsOf(action.tab).take(response);
    if (!taken || !isBlank(popup.loads.topUrl)) return taken;
    download.isTaken = true;
    return taken.finally(() => chrome.tabs.remove(tabId));
  });
  await action.awaitPage(() => popup.ensureReady(), OPEN_TIMEOUT_MS);
  return download;
}

async function waitForLoad(action: Action, tabId: number, url: string, download: { isTaken: boolean }): Promise<void> {
  const popup = tabOf(tabId);
  // A tab that its opener writes into stays blank.
  const blankUntil = performance.now() + BLANK_TIMEOUT_MS;
  await poll(action, FIRST_RESPONSE_TIMEOUT_MS, async () => {
    const state = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!state && !download.isTaken && !isBlank(url))
      action.notes.push('It opened a tab that closed at once, as one does for a download.');
    const mayStillLoad = state?.status === 'loading' || performance.now() < blankUntil;
    return !state || !isBlank(state.url) || !mayStillLoad;
  });
  await action.awaitPage(() => popup.ensureReady(), OPEN_TIMEOUT_MS);
  // A page that is made for printing prints as it loads.
  await poll(action, LOAD_TIMEOUT_MS, async () => (await chrome.tabs.get(tabId)).status === 'complete');
  action.tab.prompts.adoptPrinting(popup.prompts);
  noteBlockedRequest(action, popup);
}

async function poll({ access }: Action, timeoutMs: number, isDone: () => Promise<boolean>): Promise<void> {
  const limit = performance.now() + Math.min(timeoutMs, access.remainingMs());
  while (!(await isDone()) && performance.now() < limit && !access.signal.aborted) {
    await sleep(POLL_INTERVAL_MS);
  }
}
