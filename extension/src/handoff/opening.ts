import { inHandAt } from '../policy/hold';
import { addPage, type Page, pageById, pageOfTab, updatePage } from '../policy/pages';
import { identityOrigin } from '../relay/workspace';
import { createTab, groupTab } from '../windows/background';
import { bringForward } from '../windows/focus';
import { attachPage, handoffById, handoffOfPage, ledger, makeMove } from './handoffs';
import { type Handoff, openedFor } from './ledger';

let arriving: Promise<unknown> = Promise.resolve();

/** Starts the hold, unless the person already has another handoff of this identity. */
export function openOnPage(handoff: Handoff, page: Page): void {
  if (!makeMove(handoff, 'open')) return;
  updatePage(page, { wasHeld: true, takenOver: false });
  if (!handoff.mustNavigate) return;
  ledger.update(() => Object.assign(handoff, { mustNavigate: false }));
  void chrome.tabs.update(page.tabId, { url: handoff.url });
}

/** The person is looking at this tab. */
export function onLookedAt(tabId: number): void {
  const page = pageOfTab(tabId);
  const handoff = page && handoffOfPage(page);
  if (page && handoff?.state === 'waiting') openOnPage(handoff, page);
  if (page && inHandAt(tabId)) updatePage(page, { wasHeld: true });
}

/** The person takes a page back from the agent that is at work in it. */
export function takeOver(page: Page): void {
  const handoff = handoffOfPage(page);
  if (handoff) openOnPage(handoff, page);
  else updatePage(page, { wasHeld: true, takenOver: true });
}

/**
 * The person has asked for a handoff: by its link, its notification or the popup. A handoff without a
 * page gets `spareTabId`, or else a new tab. Resolves to the tab that they land on.
 */
export function bringUp(handoffId: string, spareTabId?: number): Promise<number | undefined> {
  // One at a time, so that a double click opens one tab.
  const landed = arriving.then(() => land(handoffId, spareTabId));
  arriving = landed.catch(() => undefined);
  return landed;
}

async function land(handoffId: string, spareTabId: number | undefined): Promise<number | undefined> {
  const asked = handoffById(handoffId);
  if (!asked) return undefined;
  // One handoff of an identity is opened at a time; its banner says that another is waiting.
  const handoff = openedFor(ledger.value, asked.identityId) ?? asked;
  const page = pageById(handoff.pageId) ?? (await newPage(handoff, spareTabId));
  if (!page) return undefined;
  openOnPage(handoff, page);
  await bringForward(page.tabId);
  return page.tabId;
}

async function newPage(handoff: Handoff, spareTabId: number | undefined): Promise<Page | undefined> {
  const { agentId, identityId } = handoff;
  const url = handoff.url ?? handoff.landing ?? identityOrigin(identityId);
  const tabId = spareTabId ?? (await createTab(url, true));
  if (!handoffById(handoff.id)) return undefined;

  const page = addPage({ tabId, agentId, identityId });
  updatePage(page, { urls: [url] });
  attachPage(handoff, page);
  if (spareTabId !== undefined) void chrome.tabs.update(tabId, { url });
  void groupTab(tabId, agentId);
  return page;
}
