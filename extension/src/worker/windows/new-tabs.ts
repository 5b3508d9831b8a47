// Opens tabs for guarded pages. If a page opens a tab itself, even in the background, Chrome focuses its window.

import { withTimeout } from '../../common/timeout';
import type { TabOutcome, TabRequest } from '../../protocol/prompt-guard';
import { tabOf } from '../driver/debugger';
import { isolationOf, setWindowName } from '../driver/frames';
import { backgroundTabKey, sendInput } from '../driver/input';
import { orderTabs, SIGNAL_KEY } from '../driver/prompt-guard';
import type { Tab } from '../driver/tab';
import type { Page } from '../policy/pages';
import { pageById, pageOfTab, updatePage } from '../state/pages';
import { moveBeside, recordFocusedWindow } from './focus';
import { beforeLoading, onTabOpened } from './popups';
import { openRelatedTab } from './related-tab';

/** How long a page gets to act on an order, and Chrome to report the new tab. */
const ORDER_TIMEOUT_MS = 2500;
/** How long to wait for the page's report after the order. */
const REPORT_TIMEOUT_MS = 500;

/** Settles when the page needs nothing more for its request. */
type Outcome = Promise<TabOutcome>;

/** By opener, the queue of its tab requests in progress. */
const queues = new WeakMap<Tab, Promise<unknown>>();
/** By opener, its named tabs. A document knows only the names that it gave; this map survives navigations. */
const pagesByName = new WeakMap<Tab, Map<string, Page>>();

const unserved = new WeakSet<Tab>();

/** Gives a page the background tab that it has asked for, after those that it asked for earlier. */
export function serveTabRequest(opener: Tab, request: TabRequest, outcome: Outcome): void {
  const isFirst = !queues.has(opener);
  const served: Promise<unknown> = tabRequestsServed(opener)
    .then(() => serve(opener, request, outcome, isFirst))
    .catch(() => {}) // The page goes on alone.
    .finally(() => queues.get(opener) === served && queues.delete(opener));
  queues.set(opener, served);
}

export function tabRequestsServed(opener: Tab): Promise<unknown> {
  return queues.get(opener) ?? Promise.resolve();
}

/** Whether a request has led to no tab since this was last asked, as when its frame was removed meanwhile. */
export function takeUnserved(opener: Tab): boolean {
  return unserved.delete(opener);
}

async function serve(opener: Tab, request: TabRequest, outcome: Outcome, isFirst: boolean): Promise<void> {
  const names = pagesByName.get(opener) ?? new Map<string, Page>();
  if (!request.replacesTab && pageById(names.get(request.name)?.id))
    return handOver(opener, request.id, request.name, false);
  const [{ windowId }, focusedId] = await Promise.all([chrome.tabs.get(opener.id), recordFocusedWindow()]);
  // A click is good for one tab. The page must open any further one itself, so that Chrome's pop-up blocker decides.
  const strategies = [...(windowId === focusedId ? [openByKey] : []), ...(isFirst ? [openByFrame] : []), openAsWindow];
  for (const strategy of strategies) {
    if ((await withTimeout(outcome, 0)) !== undefined) return;
    const page = pageOfTab((await strategy(opener, request, outcome)) ?? chrome.tabs.TAB_ID_NONE);
    if (page && request.isPopup) updatePage(page, { isPopup: true });
    if (page && request.name) pagesByName.set(opener, names.set(request.name, page));
  }
  if ((await withTimeout(outcome, 0)) === undefined) unserved.add(opener);
}

/**
 * For a window that has the focus already. Whatever a page opens while it handles Control+Enter, or Command+Enter,
 * becomes a background tab. The guard takes this event, which goes to the frame that has the focus.
 */
function openByKey(opener: Tab, _: TabRequest, outcome: Outcome): Promise<number | undefined> {
  return letPageOpen(opener, outcome, () => sendInput(opener, backgroundTabKey(SIGNAL_KEY)));
}

/** The last resort. The window takes the focus, and gives it back when its tab is moved out. */
function openAsWindow(opener: Tab, _: TabRequest, outcome: Outcome): Promise<number | undefined> {
  return letPageOpen(opener, outcome, () => orderTabs(opener.id, { kind: 'open windows' }));
}

async function letPageOpen(
  opener: Tab,
  outcome: Outcome,
  trigger: () => Promise<unknown>,
): Promise<number | undefined> {
  const done = new AbortController();
  const arrived = new Promise<number>((resolve) =>
    beforeLoading(opener.id, done.signal, async (tabId) => resolve(tabId)),
  );
  try {
    await withTimeout(trigger(), ORDER_TIMEOUT_MS);
    return (await withTimeout(outcome, REPORT_TIMEOUT_MS)) === 'opened'
      ? await withTimeout(arrived, ORDER_TIMEOUT_MS)
      : undefined;
  } finally {
    done.abort();
  }
}

/** For an unfocused window, where briefly activating the tab cannot steal keystrokes. */
async function openByFrame(opener: Tab, request: TabRequest, outcome: Outcome): Promise<number | undefined> {
  const { id, needs } = request;
  const isolation = await isolationOf(opener);
  // Such a tab inherits neither a sandbox nor an opener policy. It would lose an opener that it should keep, or the reverse.
  const isPolicyKept =
    isolation === 'none' || needs === 'nothing' || (needs === 'opener' && isolation === 'allows pop-ups');
  if (request.isSandboxed || !isPolicyKept) return undefined;

  const tabId = await openRelatedTab(opener, (url) => void orderTabs(opener.id, { kind: 'add frame', id, url }));
  if (tabId === undefined) return undefined;
  const viaBlank = isolation === 'none';
  const name = (needs === 'opener' && !viaBlank && request.name) || id;
  try {
    await moveBeside(tabId, opener.id);
    const tab = tabOf(tabId);
    await tab.attach();
    await setWindowName(tab, name);
    if ((await withTimeout(outcome, 0)) !== undefined) throw new Error('The page did not wait.');
    await onTabOpened({ sourceTabId: opener.id, tabId, url: 'about:blank' }, true);
    await handOver(opener, id, name, viaBlank);
    if ((await withTimeout(outcome, ORDER_TIMEOUT_MS)) !== 'adopted') throw new Error('The page did not take the tab.');
    return tabId;
  } catch {
    await chrome.tabs.remove(tabId);
    return undefined;
  }
}

/** Has the page take the tab of that name. */
async function handOver(opener: Tab, id: string, name: string, viaBlank: boolean): Promise<void> {
  await orderTabs(opener.id, { kind: 'use up activation' }, false);
  void orderTabs(opener.id, { kind: 'adopt', id, name, viaBlank });
}
