import {
  type Change,
  type Event,
  HANDOFF_TRANSITIONS,
  type HandoffMove,
  type HandoffOffer,
  type HandoffState,
} from '../protocol/wire';

/** An unfinished handoff. `pageId` is this browser's word, not the relay's. */
export interface Handoff extends HandoffOffer {
  /** Where to open a new tab, if there is no page or it is lost. */
  landing?: string;
  /** The page has yet to go to `url`; it does so when the person comes. */
  mustNavigate?: boolean;
  /** Since when its expiry has stood still, because another handoff of the identity is opened. */
  pausedAt?: number;
}

/** The browser's side of every handoff. These functions touch nothing but their arguments. */
export interface Ledger {
  handoffs: Handoff[];
  /** Events that the relay has not acknowledged, oldest first. */
  outbox: Event[];
  lastEvent: number;
  /** The latest handoffs to end, so that an offer which crossed the event cannot revive one. */
  ended: string[];
}

const ENDED_KEPT = 200;

export function emptyLedger(): Ledger {
  return { handoffs: [], outbox: [], lastEvent: 0, ended: [] };
}

/** Takes in the relay's view of a handoff. Returns the browser's copy, or nothing if that has ended. */
export function adopt(ledger: Ledger, offer: HandoffOffer, now: number): Handoff | undefined {
  if (ledger.ended.includes(offer.id)) return undefined;
  const known = ledger.handoffs.find(({ id }) => id === offer.id);
  if (known) {
    if (known.state !== 'opened') Object.assign(known, { url: offer.url, reason: offer.reason });
    known.prepared ||= offer.prepared;
    known.link = offer.link;
    if (offer.state === 'waiting') move(ledger, known, 'ask', now);
    return known;
  }
  const handoff = { ...offer, pageId: undefined };
  ledger.handoffs.push(handoff);
  // Only this ledger can know that a handoff is opened, so it has been wiped, and the page with it.
  if (offer.state === 'opened') move(ledger, handoff, 'lose', now);
  pauseOrResume(ledger, now);
  return handoff;
}

/** Makes a move and records it for the relay. Returns false, and changes nothing, if it cannot be made. */
export function move(ledger: Ledger, handoff: Handoff, made: HandoffMove, now: number, note?: string): boolean {
  const next = HANDOFF_TRANSITIONS[handoff.state][made];
  if (next === undefined || !ledger.handoffs.includes(handoff)) return false;
  if (made === 'open' && openedFor(ledger, handoff.identityId)) return false;

  if (made === 'lose') {
    if (handoff.state === 'opened') handoff.expiresAt = Math.max(handoff.expiresAt, now + handoff.ttlMs);
    Object.assign(handoff, { pageId: undefined, mustNavigate: false });
  }
  handoff.state = next;
  const { id: handoffId, pageId, expiresAt } = handoff;
  record(ledger, { type: 'handoff_moved', handoffId, move: made, pageId, expiresAt, note });
  if (hasEnded(next)) forget(ledger, handoff, now);
  else pauseOrResume(ledger, now);
  return true;
}

/** Drops a handoff without telling the relay, which has ended it itself. */
export function forget(ledger: Ledger, handoff: Handoff, now: number): void {
  ledger.handoffs = ledger.handoffs.filter((other) => other !== handoff);
  ledger.ended = [...ledger.ended, handoff.id].slice(-ENDED_KEPT);
  pauseOrResume(ledger, now);
}

export function record(ledger: Ledger, change: Change): void {
  ledger.outbox.push({ number: ++ledger.lastEvent, change });
}

export function acknowledge(ledger: Ledger, number: number): void {
  ledger.outbox = ledger.outbox.filter((event) => event.number > number);
  // A profile restored from an older copy must not reuse numbers that the relay has seen.
  ledger.lastEvent = Math.max(ledger.lastEvent, number);
}

export function openedFor(ledger: Ledger, identityId: string): Handoff | undefined {
  return ledger.handoffs.find((handoff) => handoff.identityId === identityId && handoff.state === 'opened');
}

/** The handoffs whose time is running. */
export function expiring(ledger: Ledger): Handoff[] {
  return ledger.handoffs.filter((handoff) => handoff.state !== 'opened' && handoff.pausedAt === undefined);
}

function hasEnded(state: HandoffState): boolean {
  return Object.keys(HANDOFF_TRANSITIONS[state]).length === 0;
}

function pauseOrResume(ledger: Ledger, now: number): void {
  for (const handoff of ledger.handoffs) {
    const opened = openedFor(ledger, handoff.identityId);
    if (opened && opened !== handoff) {
      handoff.pausedAt ??= now;
    } else if (handoff.pausedAt !== undefined) {
      handoff.expiresAt += Math.max(0, now - handoff.pausedAt);
      handoff.pausedAt = undefined;
      move(ledger, handoff, 'amend', now);
    }
  }
}
