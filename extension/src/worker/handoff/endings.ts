import { maskEchoes } from '../../common/secrets/mask';
import type { Interruption } from '../../protocol/screens';
import { MAX_REASON_LENGTH } from '../../protocol/wire';
import { forget, type Handoff, type HandoffAnswer, holdsPage, loseDevice } from '../policy/ledger';
import { type Page, pagesLeftToPerson } from '../policy/pages';
import { recordHandBack, withdrawStep } from '../recipes/person-steps';
import { setInterruption } from '../state/banners';
import { type DeviceSession, sessionById, updateSession } from '../state/device-sessions';
import { noteOf } from '../state/handoff-notes';
import { allHandoffs, attachPage, handoffOfPage, ledger, makeMove, recordAnswer } from '../state/handoffs';
import { dropCompanion, dropCompanions, handedOverPageAt, heldTabs, pageState } from '../state/holds';
import { pageById, pageOfTab, updatePage } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { knownSecrets } from '../state/vault';
import { closeOrReleasePage, forgetPage, releasePage } from '../windows/end-page';
import { isFrontTab } from '../windows/focus';
import { endHold } from './hold-tabs';

const leaving = new Set<Handoff>();

/**
 * The person pressed Done. This is the only way to `done`. Only the extension's own pages call it, and the channel of a
 * device that has proved itself.
 */
export function handBack(handoff: Handoff, note: string, device?: DeviceSession): Promise<void> {
  return withMaskedNote(handoff, note, (masked) => {
    const page = pageById(handoff.pageId);
    if (!page || !answer(handoff, 'done', masked, device)) return;
    updatePage(page, { urls: [], usedAt: relayNow() });
    dropCompanions(page);
    recordHandBack(page, handoff.reason).catch(console.error);
  });
}

/** The person declines a handoff, or keeps a page that they took over. A held tab is released to them. */
export function decline(handoff: Handoff, note: string, device?: DeviceSession): Promise<void> {
  return withMaskedNote(handoff, note, (masked) => {
    const page = pageById(handoff.pageId);
    const wasHolding = holdsPage(handoff);
    if (!answer(handoff, 'decline', masked, device) || !page) return;
    withdrawStep(page);
    if (wasHolding) return leaveToPerson(page);
    return handoff.prepared ? closeOrReleasePage(page) : undefined;
  });
}

function answer(handoff: Handoff, move: HandoffAnswer['move'], note?: string, device?: DeviceSession): boolean {
  const counts = recordAnswer(handoff, { move, note, deviceSessionId: device?.id });
  if (counts && device) updateSession(device, { outcome: move });
  return counts;
}

/** Returns each handoff whose device has stayed away or was removed to `waiting`, with its page as it is. */
export function leaveAbandonedPages(): void {
  for (const handoff of allHandoffs()) {
    const page = pageById(handoff.pageId);
    const isAbandoned = () => handoff.deviceSessionId !== undefined && !sessionById(handoff.deviceSessionId);
    if (!page || !isAbandoned() || leaving.has(handoff)) continue;
    leaving.add(handoff);
    void endHold(page, () => {
      leaving.delete(handoff);
      if (isAbandoned()) ledger.update((value) => loseDevice(value, handoff, relayNow()));
    });
  }
}

/** The person takes a page away from its agent, which declines its handoff. */
export async function takeBack(page: Page): Promise<void> {
  const handoff = handoffOfPage(page);
  if (!handoff) return releasePage(page);
  await withMaskedNote(handoff, noteOf(handoff.id), (masked) => {
    const wasHolding = holdsPage(handoff);
    answer(handoff, 'decline', masked);
    withdrawStep(page);
    return wasHolding ? leaveToPerson(page) : releasePage(page);
  });
}

/** The agent withdraws its request. A tab that the person has opened is released to them. */
export async function cancel(handoff: Handoff): Promise<void> {
  const released = interrupt(handoff, 'withdrawn');
  makeMove(handoff, 'cancel');
  await released;
}

export async function onEndedByRelay(handoff: Handoff, why: Interruption): Promise<void> {
  const released = interrupt(handoff, why);
  ledger.update((value) => forget(value, handoff, relayNow()));
  await released;
}

/** Ends a handoff that nobody has opened. A prepared page is closed or released; any other page stays the agent's. */
export async function endUnopened(handoff: Handoff, move: 'close' | 'expire'): Promise<void> {
  if (handoff.state === 'opened') return;
  const page = pageById(handoff.pageId);
  void interrupt(handoff, move === 'close' ? 'withdrawn' : 'expired');
  if (makeMove(handoff, move) && page && handoff.prepared) await closeOrReleasePage(page);
}

export function onTabClosed(tabId: number, { isWindowClosing }: { isWindowClosing: boolean }): void {
  setInterruption(tabId, undefined);
  dropCompanion(tabId);
  const page = pageOfTab(tabId);
  if (!page) return;
  const handoff = handoffOfPage(page);
  const opener = pageById(page.openerId);
  // An agent's pop-up is a tab, and Chrome would not return the person from it to its opener.
  if (opener && page.isPopup && handedOverPageAt(tabId) && isFrontTab(tabId)) {
    chrome.tabs.update(opener.tabId, { active: true }).catch(() => undefined);
  }
  forgetPage(page);
  if (!handoff) return;

  if (page.isPopup && opener && !handoffOfPage(opener) && handoff.state !== 'prepared') {
    // A sign-in pop-up closes itself when its work is done, and the person goes on in its opener.
    handoff.prepared = false;
    attachPage(handoff, opener);
    if (holdsPage(handoff)) updatePage(opener, { wasHeld: true });
  } else if (isWindowClosing) {
    makeMove(handoff, 'lose');
  } else if (handoff.state === 'prepared') {
    makeMove(handoff, 'close');
  } else {
    answer(handoff, 'decline');
  }
}

/** Returns a handoff to `waiting` if its page was lost in a browser restart, an extension reload or a clean-up. */
export function markLostPages(): void {
  for (const handoff of allHandoffs()) {
    if (handoff.pageId !== undefined && !pageById(handoff.pageId)) makeMove(handoff, 'lose');
  }
}

/**
 * For a handoff that ends without the person's answer: shows why in the held tabs, and releases an opened page to the
 * person. The page is removed before the first await, so the agent cannot use it when the hold ends.
 */
async function interrupt(handoff: Handoff, why: Interruption): Promise<void> {
  const page = pageById(handoff.pageId);
  if (!page) return;
  withdrawStep(page);
  for (const tabId of heldTabs().filter((id) => handedOverPageAt(id) === page)) setInterruption(tabId, why);
  if (handoff.state === 'opened') await leaveToPerson(page);
}

function leaveToPerson(page: Page): Promise<unknown> {
  return Promise.all(pagesLeftToPerson(pageState(), page).map(releasePage));
}

/** Runs `end` with the note masked, once everything that the person typed in the handoff's page is known. */
async function withMaskedNote(
  handoff: Handoff,
  note: string,
  end: (note: string | undefined) => unknown,
): Promise<void> {
  const masked = (secrets: string[]) => maskEchoes(note.trim(), secrets).slice(0, MAX_REASON_LENGTH) || undefined;
  const page = pageById(handoff.pageId);
  if (page && holdsPage(handoff)) await endHold(page, (secrets) => end(masked(secrets)));
  else await end(masked(await knownSecrets()));
}
