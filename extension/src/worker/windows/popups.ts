import { MAX_PAGES, type OpenedPage } from '../../protocol/wire';
import { attachedTab } from '../driver/debugger';
import { orderTabs } from '../driver/prompt-guard';
import { ownerOfNewTab, type Page } from '../policy/pages';
import { recordGrantUse } from '../state/grants';
import { addCompanion, deviceHandoffAt, handedOverPageAt } from '../state/holds';
import { addPage, pageById, pageOfTab, pagesOf, updatePage } from '../state/pages';
import { groupTab } from './agent-tabs';
import { restoreFocus, wasInFront } from './focus';
import { summaryOf } from './page-summary';

const lastInputAt = new WeakMap<Page, number>();
const placements = new WeakMap<Page, Promise<unknown>>();

type Preparer = (tabId: number, url: string) => Promise<unknown>;
const preparers = new Set<{ openerTabId: number; prepare: Preparer }>();

/** Until `signal` aborts, the blank tabs that a guarded page opens get their address only after `prepare`. */
export function beforeLoading(openerTabId: number, signal: AbortSignal, prepare: Preparer): void {
  const preparer = { openerTabId, prepare };
  if (!signal.aborted) preparers.add(preparer);
  signal.addEventListener('abort', () => preparers.delete(preparer));
}

export function recordInputTime(page: Page): void {
  lastInputAt.set(page, Date.now());
}

interface NewTab {
  sourceTabId: number;
  tabId: number;
  url: string;
}

/** @param wasRequested whether a guarded page asked for it, and it is in the background already */
export async function onTabOpened(details: NewTab, wasRequested = false): Promise<void> {
  const { sourceTabId, tabId, url } = details;
  const own = [...preparers].filter(({ openerTabId }) => openerTabId === sourceTabId);
  await Promise.allSettled([assignOwner(details, wasRequested), ...own.map(({ prepare }) => prepare(tabId, url))]);
  if ((pageOfTab(sourceTabId) || deviceHandoffAt(sourceTabId)) && !wasRequested)
    void orderTabs(sourceTabId, { kind: 'release' });
}

/** Decides whether a tab that another tab opened belongs to the agent or to the person. */
async function assignOwner({ sourceTabId, tabId, url }: NewTab, wasRequested: boolean): Promise<void> {
  const handedOverPage = handedOverPageAt(sourceTabId);
  if (handedOverPage) {
    addCompanion(tabId, handedOverPage);
    if (deviceHandoffAt(tabId) && !wasRequested) restoreFocus(tabId, sourceTabId).catch(() => undefined);
    return;
  }

  const opener = pageOfTab(sourceTabId);
  if (!opener) return;
  const owner = ownerOfNewTab({
    wasRequested,
    msSinceAgentInput: Date.now() - (lastInputAt.get(opener) ?? 0),
    personUsedOpener: attachedTab(sourceTabId)?.prompts.isOn === false,
    openerWasInFront: wasInFront(sourceTabId, tabId),
  });
  if (owner === 'person') return;
  if (pagesOf(opener.agentId).length >= MAX_PAGES) return chrome.tabs.remove(tabId);

  const page = addPage({ tabId, agentId: opener.agentId, identityId: opener.identityId }, opener);
  recordGrantUse(page.agentId, url, page.id);
  const placement = (wasRequested ? Promise.resolve(false) : restoreFocus(tabId, sourceTabId))
    .then((isPopup) => isPopup && updatePage(page, { isPopup }))
    .catch(() => undefined)
    .then(() => groupTab(tabId, page.agentId));
  placements.set(page, placement);
}

/** The pop-ups of `opener` that are not among `known`, once each is in its place. */
export async function pagesOpenedBy(opener: Page, known: ReadonlySet<string>): Promise<OpenedPage[]> {
  const fresh = pagesOf(opener.agentId).filter((page) => page.openerId === opener.id && !known.has(page.id));
  const described = await Promise.all(fresh.map(describe));
  return described.filter(({ pageId }) => pageById(pageId));
}

async function describe(page: Page): Promise<OpenedPage> {
  await placements.get(page);
  return { pageId: page.id, url: (await summaryOf(page)).url };
}
