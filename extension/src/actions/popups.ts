import type { OpenedPage } from '../protocol/wire';
import { tabOf } from '../tabs/debugger';
import { offerResponses } from '../tabs/responses';
import type { Action } from './action';
import { downloadsOf } from './downloads/catcher';

/** How long a tab that the page asked for may take to appear. The pop-up blocker says nothing. */
const OPENING_MS = 1500;
/** How long a new tab may take to show whether it is a page or a download. */
const ARRIVING_MS = 3000;
const LOADING_MS = 500;
const POLL_MS = 10;

/** Follows the tabs that an action opens, so that its reply can name them, and takes those that are only downloads. */
export function watchPopups(action: Action): { opened(): Promise<OpenedPage[]> } {
  const { tab, visit } = action;
  const arrivals: Promise<unknown>[] = [];
  let asked = 0;
  tab.listen(action.ended, ({ method, params }) => {
    if (method === 'Page.windowOpen') asked++;
    if (method === 'Page.frameRequestedNavigation' && /^new/.test(params.disposition)) asked ||= 1;
  });
  const onCreated = ({ sourceTabId, tabId, url }: chrome.webNavigation.WebNavigationSourceCallbackDetails) => {
    if (sourceTabId === tab.id) arrivals.push(follow(action, tabId, url).catch(() => {}));
  };
  chrome.webNavigation.onCreatedNavigationTarget.addListener(onCreated);
  action.ended.addEventListener('abort', () =>
    chrome.webNavigation.onCreatedNavigationTarget.removeListener(onCreated),
  );
  return {
    async opened() {
      await poll(action, OPENING_MS, async () => arrivals.length >= asked);
      if (arrivals.length < asked) action.notes.push('The page asked for a new tab, and the browser blocked it.');
      await Promise.all(arrivals);
      return visit.openedPages();
    },
  };
}

async function follow(action: Action, tabId: number, url: string): Promise<void> {
  const isBlank = (address?: string) => !address || address === 'about:blank';
  let isDownload = false;
  action.visit.signal.throwIfAborted();
  const popup = tabOf(tabId);
  popup.prompts.during(action.ended);
  if (isBlank(url)) {
    offerResponses(popup, (response) => {
      const taken = downloadsOf(action.tab).take(response);
      if (!taken || !isBlank(popup.loads.topUrl)) return taken;
      isDownload = true;
      return taken.finally(() => chrome.tabs.remove(tabId));
    });
    await action.guard(() => popup.prepared(), OPENING_MS);
    if (!(await action.guard(() => releaseHeldTabs(action), OPENING_MS))) return;
  }
  await poll(action, ARRIVING_MS, async () => {
    const state = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!state && !isDownload && !isBlank(url))
      action.notes.push('It opened a tab that closed at once, as one does for a download.');
    return !state || !isBlank(state.url);
  });
  await action.guard(() => popup.prepared(), OPENING_MS);
  // A page that is made for printing prints as it loads.
  await poll(action, LOADING_MS, async () => (await chrome.tabs.get(tabId)).status === 'complete');
  action.tab.prompts.adoptPrinting(popup.prompts);
}

async function releaseHeldTabs({ tab, watched, releaseEvent }: Action): Promise<boolean> {
  const answers = await chrome.scripting.executeScript({
    target: { tabId: tab.id, documentIds: [...watched.keys()] },
    func: (release: string) => !dispatchEvent(new Event(release, { cancelable: true })),
    args: [releaseEvent],
    injectImmediately: true,
  });
  return answers.some(({ result }) => result);
}

async function poll({ visit }: Action, withinMs: number, isDone: () => Promise<boolean>): Promise<void> {
  const limit = performance.now() + Math.min(withinMs, visit.remainingMs());
  while (!(await isDone()) && performance.now() < limit && !visit.signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
