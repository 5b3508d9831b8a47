import { HANDOFF_ID_PREFIX } from '../../protocol/rules';
import { type Handoff, markShown, openedHandoffOf, openOnDevice, takeOver } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { attachPage, handoffById, handoffOfPage, ledger, makeMove } from '../state/handoffs';
import { handedOverPageAt } from '../state/holds';
import { randomId } from '../state/ids';
import { addPage, pageById, pageOfTab, updatePage } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { identityOrigin } from '../state/workspace';
import { createTab, groupTab } from '../windows/agent-tabs';
import { bringForward } from '../windows/focus';

let openingQueue: Promise<unknown> = Promise.resolve();

/** Opens the handoff and starts its hold. Does nothing while another handoff of the identity is opened. */
export function openOnPage(handoff: Handoff, page: Page): void {
  if (makeMove(handoff, 'open')) beginHold(handoff, page);
}

/** The tab is in front. That starts a hold, since the person may type, but does not prove that they are present. */
export function onTabInFront(tabId: number): void {
  const page = pageOfTab(tabId);
  if (!page) return;
  const handoff = handoffOfPage(page);
  if (handoff?.state === 'waiting' && ledger.update((value) => markShown(value, handoff))) beginHold(handoff, page);
  if (handoff?.state === 'waiting' || handedOverPageAt(tabId)) updatePage(page, { wasHeld: true });
}

/** The person has used the pointer or the keyboard in a handoff's page, or in its banner. */
export function onPersonActed(handoffId: string): void {
  const handoff = handoffById(handoffId);
  const page = pageById(handoff?.pageId);
  if (page && handoff?.state === 'waiting' && handoff.shown) openOnPage(handoff, page);
}

/** The person takes a page back from the agent that is at work in it. */
export function takeOverPage(page: Page): void {
  const handoff = handoffOfPage(page);
  const { id: pageId, agentId, identityId } = page;
  if (handoff) openOnPage(handoff, page);
  else
    ledger.update((value) =>
      takeOver(value, { id: randomId(HANDOFF_ID_PREFIX, 16), agentId, identityId, pageId }, relayNow()),
    );
}

function beginHold(handoff: Handoff, page: Page): void {
  updatePage(page, { wasHeld: true });
  if (!handoff.mustNavigate) return;
  ledger.update(() => Object.assign(handoff, { mustNavigate: false }));
  void chrome.tabs.update(page.tabId, { url: handoff.url });
}

/**
 * Shows a handoff that the person asked for by its link, its notification or the popup. A handoff without a page gets
 * `spareTabId`, or else a new tab. Resolves to the tab that is shown.
 */
export function bringUp(handoffId: string, spareTabId?: number): Promise<number | undefined> {
  return enqueue(() => showHandoff(handoffId, spareTabId));
}

/** Gives a handoff's page to a device, and leaves its tab in the background. Does nothing for a queued handoff. */
export function continueOnDevice(handoffId: string, deviceSessionId: string): Promise<void> {
  return enqueue(async () => {
    const handoff = handoffById(handoffId);
    if (!handoff || (openedHandoffOf(ledger.value, handoff.identityId) ?? handoff) !== handoff) return;
    const page = pageById(handoff.pageId) ?? (await newPage(handoff, (url) => createTab(url, false)));
    if (page && ledger.update((value) => openOnDevice(value, handoff, deviceSessionId, relayNow())))
      beginHold(handoff, page);
  });
}

/** Takes a handoff's page from its device. */
export function continueOnComputer(handoff: Handoff): void {
  ledger.update(() => Object.assign(handoff, { deviceSessionId: undefined }));
}

/** One at a time, so that a double click opens one tab. */
function enqueue<T>(open: () => Promise<T>): Promise<T> {
  const opened = openingQueue.then(open);
  openingQueue = opened.catch(() => undefined);
  return opened;
}

async function showHandoff(handoffId: string, spareTabId: number | undefined): Promise<number | undefined> {
  const requested = handoffById(handoffId);
  if (!requested) return undefined;
  // One handoff of an identity is opened at a time; its banner says that another is waiting.
  const handoff = openedHandoffOf(ledger.value, requested.identityId) ?? requested;
  const openTab = async (url: string) => {
    if (spareTabId === undefined) return createTab(url, true);
    void chrome.tabs.update(spareTabId, { url });
    return spareTabId;
  };
  const page = pageById(handoff.pageId) ?? (await newPage(handoff, openTab));
  if (!page) return undefined;
  openOnPage(handoff, page);
  await bringForward(page.tabId);
  return page.tabId;
}

/** Where a new page for the handoff opens. */
export function urlOfHandoff({ url, landing, identityId }: Handoff): string {
  return url ?? landing ?? identityOrigin(identityId);
}

async function newPage(handoff: Handoff, openTab: (url: string) => Promise<number>): Promise<Page | undefined> {
  const { agentId, identityId } = handoff;
  const url = urlOfHandoff(handoff);
  const tabId = await openTab(url);
  if (!handoffById(handoff.id)) return undefined;

  const page = addPage({ tabId, agentId, identityId });
  updatePage(page, { urls: [url] });
  attachPage(handoff, page);
  void groupTab(tabId, agentId);
  return page;
}
