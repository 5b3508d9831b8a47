import { dropCompanions, isInHand } from '../policy/hold';
import { allPages, descendsFrom, type Page, pageById, pageOfTab, updatePage } from '../policy/pages';
import { MAX_REASON_LENGTH } from '../protocol/wire';
import { noteHandBack } from '../recipes/turns';
import { relayNow } from '../relay/clock';
import { maskEchoes } from '../secrets/mask';
import { forgetPage, releasePage, retirePage } from '../windows/ending';
import { allHandoffs, attachPage, handoffOfPage, ledger, makeMove } from './handoffs';
import { forget, type Handoff } from './ledger';
import { endHold } from './securing';

/** The person pressed Done. This is the only way to `done`, and only the extension's own pages call it. */
export function handBack(page: Page): Promise<void> {
  return endTurn(page, (handoff) => {
    if (handoff) makeMove(handoff, 'done');
    updatePage(page, { takenOver: false, urls: [], usedAt: relayNow() });
    dropCompanions(page);
    noteHandBack(page, handoff?.reason).catch(console.error);
  });
}

/** The person cannot do it, or wants a page that they took over for themselves. The tab stays theirs. */
export function decline(page: Page, note = ''): Promise<void> {
  return endTurn(page, (handoff, secrets) => {
    const released = leaveToPerson(page);
    if (handoff)
      makeMove(handoff, 'decline', maskEchoes(note.trim(), secrets).slice(0, MAX_REASON_LENGTH) || undefined);
    return released;
  });
}

/** The agent withdraws its request. It cannot win back a tab that the person has opened. */
export async function cancel(handoff: Handoff): Promise<void> {
  const released = releaseIfOpened(handoff);
  makeMove(handoff, 'cancel');
  await released;
}

export async function endedByRelay(handoff: Handoff): Promise<void> {
  const released = releaseIfOpened(handoff);
  ledger.update((value) => forget(value, handoff, relayNow()));
  await released;
}

/** Ends a handoff that nobody has opened. A prepared window goes with it; a page that was only handed over stays. */
export async function abandon(handoff: Handoff, move: 'close' | 'expire'): Promise<void> {
  const page = pageById(handoff.pageId);
  if (makeMove(handoff, move) && page && handoff.prepared) await retirePage(page);
}

export function onTabClosed(tabId: number, { isWindowClosing }: { isWindowClosing: boolean }): void {
  const page = pageOfTab(tabId);
  if (!page) return;
  const handoff = handoffOfPage(page);
  const opener = pageById(page.openerId);
  forgetPage(page);
  if (!handoff) return;

  if (page.isPopup && opener && !handoffOfPage(opener) && handoff.state !== 'prepared') {
    // A sign-in pop-up closes itself when its work is done, and the person goes on in its opener.
    handoff.prepared = false;
    attachPage(handoff, opener);
    if (handoff.state === 'opened') updatePage(opener, { wasHeld: true });
  } else if (isWindowClosing) {
    makeMove(handoff, 'lose');
  } else if (handoff.state === 'prepared') {
    makeMove(handoff, 'close');
  } else {
    makeMove(handoff, 'open');
    // Opening fails while the person has another handoff of the identity; this one can still be had later.
    if (!makeMove(handoff, 'decline')) makeMove(handoff, 'lose');
  }
}

/** Returns to `waiting` every handoff whose page went with the browser, a reload of the extension or a clean-up. */
export function noteLostPages(): void {
  for (const handoff of allHandoffs()) {
    if (handoff.pageId !== undefined && !pageById(handoff.pageId)) makeMove(handoff, 'lose');
  }
}

/** Takes the page away before its first await, so that the end of the hold never frees it. */
async function releaseIfOpened(handoff: Handoff): Promise<void> {
  const page = pageById(handoff.pageId);
  if (page && handoff.state === 'opened') await leaveToPerson(page);
}

/** The person may be in any of its pop-ups, or may have gone over to its opener, so those go with it. */
function leaveToPerson(page: Page): Promise<unknown> {
  const relatives = allPages().filter((other) => other.family === page.family);
  const theirs = relatives.filter((other) => other === page || other.wasHeld || descendsFrom(other, page));
  return Promise.all(theirs.map(releasePage));
}

/** A press ends the turn that it was made in, and never one that began while its edits were being collected. */
function endTurn(page: Page, end: (handoff: Handoff | undefined, secrets: string[]) => unknown): Promise<void> {
  const handoff = handoffOfPage(page);
  return endHold(page, (secrets) => isInHand(page) && handoffOfPage(page) === handoff && end(handoff, secrets));
}
