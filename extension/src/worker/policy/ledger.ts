import {
  type Change,
  type Event,
  HANDOFF_TRANSITIONS,
  type HandoffMove,
  type HandoffOffer,
  type HandoffState,
} from '../../protocol/wire';

/** An unfinished handoff. `pageId` is this browser's word, not the relay's. */
export interface Handoff extends HandoffOffer {
  /** Where to open a new tab, if there is no page or it is lost. */
  landing?: string;
  /** The page has yet to go to `url`; it does so when the person comes. */
  mustNavigate?: boolean;
  /** Since when its expiry has stood still, because another handoff of the identity is opened. */
  pausedAt?: number;
  /** Its page has been the front tab. That locks agents out, but proves nobody's presence, so it is still `waiting`. */
  shown?: boolean;
  /** The person took the page over unasked. The extension makes such a handoff, so that the agent can wait for it. */
  takenOver?: boolean;
  /** The page that the agent handed over is gone, with whatever was filled in. */
  pageLost?: boolean;
  /** When to notify the person a second time. It is removed once that is done. */
  remindAt?: number;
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
const LATEST_REMINDER_MS = 600_000;

export function emptyLedger(): Ledger {
  return { handoffs: [], outbox: [], lastEvent: 0, ended: [] };
}

/** Takes in the relay's view of a handoff. Returns the browser's copy, or nothing if that has ended. */
export function adopt(ledger: Ledger, offer: HandoffOffer, now: number): Handoff | undefined {
  if (ledger.ended.includes(offer.id)) return undefined;
  const known = ledger.handoffs.find(({ id }) => id === offer.id);
  if (known) {
    update(known, offer, now);
    if (offer.state === 'waiting') move(ledger, known, 'ask', now);
    return known;
  }
  const handoff: Handoff = { ...offer, pageId: undefined };
  if (offer.state === 'waiting') scheduleReminder(handoff, now);
  ledger.handoffs.push(handoff);
  // Only this ledger can know that a handoff is opened, so it has been wiped, and the page with it.
  if (offer.state === 'opened') move(ledger, handoff, 'lose', now);
  pauseOrResume(ledger, now);
  return handoff;
}

function update(handoff: Handoff, { url, reason, prepared, link, ttlMs, expiresAt }: HandoffOffer, now: number): void {
  if (handoff.state !== 'opened') handoff.url = url;
  handoff.reason = reason;
  // With a reason, the agent is asking for the person.
  if (reason !== undefined) handoff.takenOver = false;
  handoff.prepared ||= prepared;
  handoff.link = link;
  if (ttlMs === handoff.ttlMs) return;
  Object.assign(handoff, { ttlMs, expiresAt });
  if (handoff.pausedAt !== undefined) handoff.pausedAt = now;
  if (handoff.remindAt !== undefined) scheduleReminder(handoff, now);
}

/** Starts an opened handoff for a page that the person takes unasked, unless they have one of its identity. */
export function takeOver(
  ledger: Ledger,
  facts: Pick<Handoff, 'id' | 'agentId' | 'identityId' | 'pageId'>,
  now: number,
): void {
  if (openedFor(ledger, facts.identityId)) return;
  const unasked = { link: '', prepared: false, expiresAt: now, ttlMs: 0, takenOver: true };
  const handoff: Handoff = { ...facts, ...unasked, state: 'waiting' };
  ledger.handoffs.push(handoff);
  move(ledger, handoff, 'open', now);
}

/** A waiting handoff's page is the front tab. Returns whether that locks agents out: not while it waits its turn. */
export function show(ledger: Ledger, handoff: Handoff): boolean {
  if (handoff.state === 'waiting' && !openedFor(ledger, handoff.identityId)) handoff.shown = true;
  return holdsPage(handoff);
}

/** Whether agents are locked out of the handoff's page. */
export function holdsPage({ state, shown }: Handoff): boolean {
  return state === 'opened' || shown === true;
}

/** Ends a handoff with the person's answer. Any can be declined, but only one whose page they hold can be done. */
export function answer(
  ledger: Ledger,
  handoff: Handoff,
  made: 'done' | 'decline',
  now: number,
  note?: string,
): boolean {
  if (!ledger.handoffs.includes(handoff) || (made === 'done' && !holdsPage(handoff))) return false;
  // The table, which every released relay has too, allows an answer only after `open`.
  if (handoff.state !== 'opened') enter(ledger, handoff, 'open', 'opened');
  return move(ledger, handoff, made, now, note);
}

/** Makes a move and records it for the relay. Returns false, and changes nothing, if it cannot be made. */
export function move(ledger: Ledger, handoff: Handoff, made: HandoffMove, now: number, note?: string): boolean {
  const next = HANDOFF_TRANSITIONS[handoff.state][made];
  if (next === undefined || !ledger.handoffs.includes(handoff)) return false;
  if (made === 'open' && openedFor(ledger, handoff.identityId)) return false;

  // Nobody asked for a take-over, so nobody should be called back to one.
  if (made === 'lose' && handoff.takenOver) return move(ledger, handoff, 'decline', now);

  if (made === 'lose') {
    if (handoff.state === 'opened') handoff.expiresAt = Math.max(handoff.expiresAt, now + handoff.ttlMs);
    Object.assign(handoff, { pageId: undefined, mustNavigate: false, shown: false, pageLost: true });
  }
  if (handoff.state === 'prepared' && next === 'waiting') scheduleReminder(handoff, now);
  enter(ledger, handoff, made, next, note);
  if (hasEnded(next)) forget(ledger, handoff, now);
  else pauseOrResume(ledger, now);
  return true;
}

function enter(ledger: Ledger, handoff: Handoff, made: HandoffMove, state: HandoffState, note?: string): void {
  handoff.state = state;
  const { id: handoffId, pageId, expiresAt } = handoff;
  const takenOver = (made === 'open' && handoff.takenOver) || undefined;
  record(ledger, { type: 'handoff_moved', handoffId, move: made, pageId, expiresAt, note, takenOver });
}

function scheduleReminder(handoff: Handoff, now: number): void {
  handoff.remindAt = now + Math.min(handoff.ttlMs / 2, LATEST_REMINDER_MS);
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

/** The handoffs that the relay has ended, going by its list of unfinished ones. It may not know of a take-over. */
export function missingFrom(ledger: Ledger, offers: HandoffOffer[]): Handoff[] {
  return ledger.handoffs.filter(({ id, takenOver }) => !takenOver && !offers.some((offer) => offer.id === id));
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
      handoff.shown = false;
    } else if (handoff.pausedAt !== undefined) {
      handoff.expiresAt += Math.max(0, now - handoff.pausedAt);
      handoff.pausedAt = undefined;
      move(ledger, handoff, 'amend', now);
    }
  }
}
