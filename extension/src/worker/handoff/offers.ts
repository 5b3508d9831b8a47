import { CommandError } from '../../protocol/failure';
import type { HandoffOffer } from '../../protocol/wire';
import { personHasPage } from '../policy/guard';
import { applyOffer, type Handoff, missingFrom } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { lookUpHost } from '../relay/host-lookup';
import { mayUse } from '../state/guard';
import { attachPage, handoffById, handoffOfPage, ledger, makeMove } from '../state/handoffs';
import { isHeld } from '../state/holds';
import { pageById, updatePage } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { identityCovers } from '../state/workspace';
import { isFocusedTab } from '../windows/focus';
import { currentUrl } from '../windows/page-summary';
import { onEndedByRelay } from './endings';
import { findHandoffPage, isAt, isSameUrl } from './find-page';
import { onTabInFront, openOnPage } from './opening';

/** Stores a new or changed handoff and finds its page. No tab is opened until the person asks for it. */
export async function receiveOffer(offer: HandoffOffer): Promise<void> {
  const known = handoffById(offer.id);
  const redirected = known !== undefined && offer.url !== undefined && !isSameUrl(offer.url, known.url);
  if (offer.url !== undefined && !identityCovers(offer.identityId, offer.url)) {
    throw new CommandError('outside_identity', 'The identity does not cover that URL.');
  }
  if (redirected && (known.state === 'opened' || isPageHeld(known))) throw personHasPage(known);

  const handoff = ledger.update((value) => applyOffer(value, offer, relayNow()));
  if (!handoff || isOpened(handoff)) return;
  const page = await pageFor(handoff, offer);
  if (!page) {
    if (!known && offer.pageId !== undefined && !isOpened(handoff)) makeMove(handoff, 'lose');
    return;
  }

  // A prepared page stays where the agent left it, which may be several steps past the handoff's URL.
  const isNewTarget = redirected || (handoff.pageId !== page.id && !offer.prepared);
  const isAtOtherUrl = isNewTarget && offer.url !== undefined && !(await isAt(page, offer.url));
  const pageUrl = await currentUrl(page);
  if (isOpened(handoff) || !pageById(page.id) || !isFreeFor(handoff, page)) return;
  // Only a relay that does not know of take-overs makes a second handoff for such a page.
  const takeOver = handoffOfPage(page)?.takenOver ? handoffOfPage(page) : undefined;
  if (takeOver) makeMove(takeOver, 'cancel');
  attachPage(handoff, page);
  if (takeOver) openOnPage(handoff, page);
  ledger.update(() => {
    handoff.pageLost = false;
    handoff.landing = identityCovers(page.identityId, pageUrl) ? pageUrl : page.urls.at(-1);
    if (isNewTarget) handoff.mustNavigate = isAtOtherUrl;
  });
  await navigateIfAllowed(handoff, page);

  if (handoff.state !== 'waiting' || handoff.mustNavigate) return;
  if (await isFocusedTab(page.tabId)) onTabInFront(page.tabId);
}

/** A handoff for a specific page never falls back to the agent's latest page. */
async function pageFor(handoff: Handoff, offer: HandoffOffer): Promise<Page | undefined> {
  const named = [pageById(offer.pageId), pageById(handoff.pageId)].find((page) => page && isFreeFor(handoff, page));
  if (!named && offer.url === undefined && (offer.pageId !== undefined || handoff.pageLost)) return undefined;
  return findHandoffPage({ ...offer, pageId: named?.id });
}

function isFreeFor(handoff: Handoff, page: Page): boolean {
  const current = handoffOfPage(page);
  return current === undefined || current === handoff || current.takenOver === true;
}

/** On connecting, updates the ledger from the relay's list of unfinished handoffs. */
export async function reconcileOffers(offers: HandoffOffer[]): Promise<void> {
  const ended = missingFrom(ledger.value, offers).map((handoff) => onEndedByRelay(handoff, 'unknown'));
  await Promise.allSettled([...ended, ...offers.filter(isChanged).map(receiveOffer)]);
}

/** Unchanged offers are skipped, so that reconnecting does not give another page to a handoff that lost its own. */
function isChanged({ id, state, url, reason, link, pageId, ttlMs }: HandoffOffer): boolean {
  const known = handoffById(id);
  if (!known || (known.state === 'prepared' && state === 'waiting')) return true;
  const isOtherPage = pageById(pageId) !== undefined && pageId !== known.pageId;
  return isOtherPage || url !== known.url || reason !== known.reason || link !== known.link || ttlMs !== known.ttlMs;
}

/** A navigation sends the person's cookies. If the agent may not use the URL, it loads when the person arrives. */
async function navigateIfAllowed(handoff: Handoff, page: Page): Promise<void> {
  const { url } = handoff;
  if (url === undefined) return;
  if (handoff.mustNavigate) await lookUpHost(url);
  if (!handoff.mustNavigate || handoff.url !== url || !mayUse(page, url)) return;
  ledger.update(() => Object.assign(handoff, { mustNavigate: false }));
  updatePage(page, { urls: [url] });
  await chrome.tabs.update(page.tabId, { url });
}

function isOpened(handoff: Handoff): boolean {
  return handoff.state === 'opened';
}

function isPageHeld(handoff: Handoff): boolean {
  const page = pageById(handoff.pageId);
  return page !== undefined && isHeld(page);
}
