import { CommandError } from '../../protocol/failure';
import type { HandoffOffer } from '../../protocol/wire';
import { personHasPage } from '../policy/guard';
import { adopt, type Handoff, missingFrom } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { mayUse } from '../state/guard';
import { attachPage, handoffById, handoffOfPage, ledger, makeMove } from '../state/handoffs';
import { isHeld } from '../state/holds';
import { pageById, updatePage } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { identityCovers } from '../state/workspace';
import { isWatched } from '../windows/focus';
import { currentUrl } from '../windows/page-summary';
import { endedByRelay } from './endings';
import { findWindow, isAt, isSameUrl } from './find-page';
import { onLookedAt, openOnPage } from './opening';

/** Takes in a new or changed handoff, and finds its page. Opens no tab: that waits for the person. */
export async function receiveOffer(offer: HandoffOffer): Promise<void> {
  const known = handoffById(offer.id);
  const redirected = known !== undefined && offer.url !== undefined && !isSameUrl(offer.url, known.url);
  if (offer.url !== undefined && !identityCovers(offer.identityId, offer.url)) {
    throw new CommandError('outside_identity', 'The identity does not cover that URL.');
  }
  if (redirected && (known.state === 'opened' || isPageHeld(known))) throw personHasPage(known);

  const handoff = ledger.update((value) => adopt(value, offer, relayNow()));
  if (!handoff || isOpened(handoff)) return;
  const page = await pageFor(handoff, offer);
  if (!page) {
    if (!known && offer.pageId !== undefined && !isOpened(handoff)) makeMove(handoff, 'lose');
    return;
  }

  // A prepared window is where the agent left it, which may be several steps on from its URL.
  const isNews = redirected || (handoff.pageId !== page.id && !offer.prepared);
  const elsewhere = isNews && offer.url !== undefined && !(await isAt(page, offer.url));
  const here = await currentUrl(page);
  if (isOpened(handoff) || !pageById(page.id) || !isFreeFor(handoff, page)) return;
  // Only a relay that does not know of take-overs makes a second handoff for such a page.
  const takeOver = handoffOfPage(page)?.takenOver ? handoffOfPage(page) : undefined;
  if (takeOver) makeMove(takeOver, 'cancel');
  attachPage(handoff, page);
  if (takeOver) openOnPage(handoff, page);
  ledger.update(() => {
    handoff.pageLost = false;
    handoff.landing = identityCovers(page.identityId, here) ? here : page.urls.at(-1);
    if (isNews) handoff.mustNavigate = elsewhere;
  });
  await navigateIfAllowed(handoff, page);

  if (handoff.state !== 'waiting' || handoff.mustNavigate) return;
  if (await isWatched(page.tabId)) onLookedAt(page.tabId);
}

/** A handoff that is about one page never takes the agent's latest in its place. */
async function pageFor(handoff: Handoff, offer: HandoffOffer): Promise<Page | undefined> {
  const named = [pageById(offer.pageId), pageById(handoff.pageId)].find((page) => page && isFreeFor(handoff, page));
  if (!named && offer.url === undefined && (offer.pageId !== undefined || handoff.pageLost)) return undefined;
  return findWindow({ ...offer, pageId: named?.id });
}

function isFreeFor(handoff: Handoff, page: Page): boolean {
  const present = handoffOfPage(page);
  return present === undefined || present === handoff || present.takenOver === true;
}

/** Brings the ledger in line with the relay's list of unfinished handoffs, on connecting. */
export async function reconcileOffers(offers: HandoffOffer[]): Promise<void> {
  const ended = missingFrom(ledger.value, offers).map((handoff) => endedByRelay(handoff, 'unknown'));
  await Promise.allSettled([...ended, ...offers.filter(hasNews).map(receiveOffer)]);
}

/** A handoff that lost its page must not take another of the agent's just because the socket came back. */
function hasNews({ id, state, url, reason, link, pageId, ttlMs }: HandoffOffer): boolean {
  const known = handoffById(id);
  if (!known || (known.state === 'prepared' && state === 'waiting')) return true;
  const isOtherPage = pageById(pageId) !== undefined && pageId !== known.pageId;
  return isOtherPage || url !== known.url || reason !== known.reason || link !== known.link || ttlMs !== known.ttlMs;
}

/** A navigation is a request with the person's cookies. An agent that may not make it waits for their click. */
async function navigateIfAllowed(handoff: Handoff, page: Page): Promise<void> {
  const { url } = handoff;
  if (!handoff.mustNavigate || url === undefined || !mayUse(page, url)) return;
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
