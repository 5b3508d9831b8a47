import { noteUse } from '../policy/grants';
import { addCompanion, inHandAt } from '../policy/hold';
import { addPage, type Page, pageById, pageOfTab, pagesOf, updatePage } from '../policy/pages';
import { MAX_PAGES, type OpenedPage } from '../protocol/wire';
import { groupTab } from './background';
import { putBack, wasInFront } from './focus';
import { glanceAt } from './glance';

/** A tab that opens this soon after an agent's input is taken to be its doing, even while the person looks on. */
const AGENT_CAUSED_MS = 5_000;

const lastInputAt = new WeakMap<Page, number>();
const arrivals = new WeakMap<Page, Promise<unknown>>();

export function noteInput(page: Page): void {
  lastInputAt.set(page, Date.now());
}

/** Decides whose a tab is that another tab has opened: the agent's, or the person's. */
export async function onTabOpened(details: chrome.webNavigation.WebNavigationSourceCallbackDetails): Promise<void> {
  const { sourceTabId, tabId, url } = details;
  const inHand = inHandAt(sourceTabId);
  if (inHand) return addCompanion(tabId, inHand);

  const opener = pageOfTab(sourceTabId);
  if (!opener) return;
  const afterInput = Date.now() - (lastInputAt.get(opener) ?? 0) < AGENT_CAUSED_MS;
  if (!afterInput && wasInFront(sourceTabId, tabId)) return;
  if (pagesOf(opener.agentId).length >= MAX_PAGES) return chrome.tabs.remove(tabId);

  const page = addPage({ tabId, agentId: opener.agentId, identityId: opener.identityId }, opener);
  noteUse(page.agentId, url, page.id);
  const arrival = putBack(tabId, sourceTabId)
    .then((isPopup) => updatePage(page, { isPopup }))
    .catch(() => undefined)
    .then(() => groupTab(tabId, page.agentId));
  arrivals.set(page, arrival);
}

/** The pop-ups of `opener` that are not among `known`, once each has been put back. */
export async function pagesOpenedBy(opener: Page, known: ReadonlySet<string>): Promise<OpenedPage[]> {
  const fresh = pagesOf(opener.agentId).filter((page) => page.openerId === opener.id && !known.has(page.id));
  const described = await Promise.all(fresh.map(describe));
  return described.filter(({ pageId }) => pageById(pageId));
}

async function describe(page: Page): Promise<OpenedPage> {
  await arrivals.get(page);
  return { pageId: page.id, url: (await glanceAt(page)).url };
}
