import type { OpenedPage } from '../../protocol/wire';
import { tabOf } from '../driver/debugger';
import { offerResponses } from '../driver/intercepted-responses';
import { onPageEvent } from '../driver/page-events';
import { tabRequestsServed, takeUnserved } from '../windows/new-tabs';
import { beforeLoading } from '../windows/popups';
import type { Action } from './action';
import { downloadsOf } from './downloads/catcher';

/** How long a tab that the page asked for may take to appear. The pop-up blocker says nothing. */
const OPENING_MS = 1500;
/** How long a new tab may take to show whether it is a page or a download. */
const ARRIVING_MS = 3000;
/** How long a blank tab may take to start loading. */
const BLANK_MS = 500;
const LOADING_MS = 500;
const POLL_MS = 10;

interface Popups {
  /** Resolves when the page has the tabs that it has asked for so far. */
  requested(): Promise<unknown>;
  opened(): Promise<OpenedPage[]>;
}

/** Follows the tabs that an action opens, so that its reply can name them, and takes those that are only downloads. */
export function watchPopups(action: Action): Popups {
  const { tab, access } = action;
  const arrivals: Promise<unknown>[] = [];
  let asked = 0;
  takeUnserved(tab);
  onPageEvent(tab, action.ended, 'windowOpen', () => asked++);
  onPageEvent(tab, action.ended, 'navigationToNewTab', () => {
    asked ||= 1;
  });
  beforeLoading(tab.id, action.ended, (tabId, url) => {
    const prepared = prepare(action, tabId, url);
    arrivals.push(prepared.then((download) => follow(action, tabId, url, download)).catch(() => {}));
    return prepared;
  });
  const requested = () => action.guard(() => tabRequestsServed(tab)).catch(() => {});
  return {
    requested,
    async opened() {
      await requested();
      await poll(action, OPENING_MS, async () => arrivals.length >= asked);
      if (takeUnserved(tab)) action.notes.push('The page asked for a new tab, which did not open.');
      else if (arrivals.length < asked) action.notes.push('The page asked for a new tab, and the browser blocked it.');
      await Promise.all(arrivals);
      return access.openedPages();
    },
  };
}

const isBlank = (address?: string) => !address || address === 'about:blank';

/** Chrome saves a download that starts in a new tab among the person's, unless the debugger is there first. */
async function prepare(action: Action, tabId: number, url: string): Promise<{ isTaken: boolean }> {
  const download = { isTaken: false };
  action.access.signal.throwIfAborted();
  const popup = tabOf(tabId);
  popup.prompts.during(action.ended);
  if (!isBlank(url)) return download;
  offerResponses(popup, (response) => {
    const taken = downloadsOf(action.tab).take(response);
    if (!taken || !isBlank(popup.loads.topUrl)) return taken;
    download.isTaken = true;
    return taken.finally(() => chrome.tabs.remove(tabId));
  });
  await action.guard(() => popup.prepared(), OPENING_MS);
  return download;
}

async function follow(action: Action, tabId: number, url: string, download: { isTaken: boolean }): Promise<void> {
  const popup = tabOf(tabId);
  // A tab that its opener writes into stays blank.
  const blankUntil = performance.now() + BLANK_MS;
  await poll(action, ARRIVING_MS, async () => {
    const state = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!state && !download.isTaken && !isBlank(url))
      action.notes.push('It opened a tab that closed at once, as one does for a download.');
    const isOnItsWay = state?.status === 'loading' || performance.now() < blankUntil;
    return !state || !isBlank(state.url) || !isOnItsWay;
  });
  await action.guard(() => popup.prepared(), OPENING_MS);
  // A page that is made for printing prints as it loads.
  await poll(action, LOADING_MS, async () => (await chrome.tabs.get(tabId)).status === 'complete');
  action.tab.prompts.adoptPrinting(popup.prompts);
}

async function poll({ access }: Action, withinMs: number, isDone: () => Promise<boolean>): Promise<void> {
  const limit = performance.now() + Math.min(withinMs, access.remainingMs());
  while (!(await isDone()) && performance.now() < limit && !access.signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
