import { HANDOFF_LINK_PATH } from '../../protocol/rules';
import type { HandoffMove } from '../../protocol/wire';
import { applyAnswer, emptyLedger, type Handoff, type HandoffAnswer, move } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { relayNow } from './relay-clock';
import { Stored } from './stored';

/** One key, so that a move and its event are stored together or not at all. */
export const ledger = new Stored('local', 'ledger', emptyLedger());

export function allHandoffs(): readonly Handoff[] {
  return ledger.value.handoffs;
}

export function handoffById(id: string): Handoff | undefined {
  return allHandoffs().find((handoff) => handoff.id === id);
}

export function handoffByLinkSecret(secret: string): Handoff | undefined {
  return allHandoffs().find(({ link }) => link.endsWith(HANDOFF_LINK_PATH + secret));
}

export function handoffOfPage(page: Page): Handoff | undefined {
  return allHandoffs().find((handoff) => handoff.pageId === page.id);
}

export function makeMove(handoff: Handoff, moveName: Exclude<HandoffMove, 'done' | 'decline' | 'leave'>): boolean {
  return ledger.update((value) => move(value, handoff, moveName, relayNow()));
}

export function recordAnswer(handoff: Handoff, answer: HandoffAnswer): boolean {
  return ledger.update((value) => applyAnswer(value, handoff, answer, relayNow()));
}

/** Sets a handoff's page, and tells the relay if the page changed. */
export function attachPage(handoff: Handoff, page: Page): void {
  if (handoff.pageId === page.id) return;
  handoff.pageId = page.id;
  makeMove(handoff, 'amend');
}
