import {
  type Change,
  type Event,
  HANDOFF_TRANSITIONS,
  type HandoffMove,
  type HandoffOffer,
  type HandoffState,
} from '../../protocol/wire';

/** An unfinished handoff. `pageId` is set by this browser, not by the relay. Field names are stored: do not rename. */
export interface Handoff extends HandoffOffer {
  /** The URL for a new tab, if the handoff has no page or has lost it. */
  landing?: string;
  /** The page has yet to go to `url`; it does so when the person comes. */
  mustNavigate?: boolean;
  /** When the expiry timer was paused, because another handoff of the identity is opened. */
  pausedAt?: number;
  /** The page has been the front tab. That locks agents out, but the handoff stays `waiting` until the person acts. */
  shown?: boolean;
  /** The person took the page over unasked. The extension makes such a handoff, so that the agent can wait for it. */
  takenOver?: boolean;
  /** The device session in which the person has the opened page. Without one, they have it on the computer. */
  deviceSessionId?: string;
  /** The page that the agent handed over is gone, with whatever was filled in. */
  pageLost?: boolean;
  /** When to notify the person a second time. It is removed once that is done. */
  remindAt?: number;
}

/** The browser's copy of every handoff. The functions in this file change only their arguments. */
export interface Ledger {
  handoffs: Handoff[];
  /** Events that the relay has not acknowledged, oldest first. */
  outbox: Event[];
  lastEvent: number;
  /** The ids of the latest ended handoffs, so that an offer that was already in transit cannot restore one. */
  ended: string[];
}

const MAX_ENDED_IDS = 200;
const MAX_REMINDER_DELAY_MS = 600_000;

export function emptyLedger(): Ledger {
  return { handoffs: [], outbox: [], lastEvent: 0, ended: [] };
}

/** Applies the relay's offer. Returns the browser's copy of the handoff, or undefined if it has ended. */
export function applyOffer(ledger: Ledger, offer: HandoffOffer, now: number): Handoff | undefined {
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
  // An opened handoff that is missing here means that the ledger was wiped, so its page is lost too.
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
  if (openedHandoffOf(ledger, facts.identityId)) return;
  const unasked = { link: '', prepared: false, expiresAt: now, ttlMs: 0, takenOver: true };
  const handoff: Handoff = { ...facts, ...unasked, state: 'waiting' };
  ledger.handoffs.push(handoff);
  move(ledger, handoff, 'open', now);
}

/** Notes that a waiting handoff's page is in front. Returns whether agents are locked out: not while it is queued. */
export function markShown(ledger: Ledger, handoff: Handoff): boolean {
  if (handoff.state === 'waiting' && !openedHandoffOf(ledger, handoff.identityId)) handoff.shown = true;
  return holdsPage(handoff);
}

/** Whether agents are locked out of the handoff's page. */
export function holdsPage({ state, shown }: Handoff): boolean {
  return state === 'opened' || shown === true;
}

/** The handoff's device is gone. The handoff waits again, except that a take-over keeps its agent locked out. */
export function loseDevice(ledger: Ledger, handoff: Handoff, now: number): void {
  if (handoff.takenOver) handoff.deviceSessionId = undefined;
  else if (handoff.deviceSessionId !== undefined) move(ledger, handoff, 'leave', now);
}

/** Opens a handoff on a device, or moves an opened one there. False if it has ended, or is queued behind another. */
export function openOnDevice(ledger: Ledger, handoff: Handoff, deviceSessionId: string, now: number): boolean {
  const isOpened = handoff.state === 'opened' && ledger.handoffs.includes(handoff);
  if (!isOpened && !move(ledger, handoff, 'open', now)) return false;
  handoff.deviceSessionId = deviceSessionId;
  return true;
}

/** The person's answer to a handoff. `deviceSessionId` is missing for an answer on the computer. */
export interface HandoffAnswer {
  move: 'done' | 'decline';
  note?: string;
  deviceSessionId?: string;
}

/** Whether an answer counts. Only the place that has the page can press Done, but the computer can always decline. */
export function mayAnswer(handoff: Handoff, { move: moveName, deviceSessionId }: HandoffAnswer): boolean {
  if (moveName === 'decline' && deviceSessionId === undefined) return true;
  return holdsPage(handoff) && handoff.deviceSessionId === deviceSessionId;
}

/** Ends a handoff with the person's answer, if that counts. */
export function applyAnswer(ledger: Ledger, handoff: Handoff, answer: HandoffAnswer, now: number): boolean {
  if (!ledger.handoffs.includes(handoff) || !mayAnswer(handoff, answer)) return false;
  // The transition table, which released relays share, allows an answer only after `open`.
  if (handoff.state !== 'opened') recordTransition(ledger, handoff, 'open', 'opened');
  return move(ledger, handoff, answer.move, now, answer.note);
}

/** Makes a move and records it for the relay. Returns false, and changes nothing, if it cannot be made. */
export function move(ledger: Ledger, handoff: Handoff, moveName: HandoffMove, now: number, note?: string): boolean {
  const next = HANDOFF_TRANSITIONS[handoff.state][moveName];
  if (next === undefined || !ledger.handoffs.includes(handoff)) return false;
  if (moveName === 'open' && openedHandoffOf(ledger, handoff.identityId)) return false;

  // No agent asked for a take-over, so the person is not asked to return to one.
  if (moveName === 'lose' && handoff.takenOver) return move(ledger, handoff, 'decline', now);

  if (moveName === 'lose' || moveName === 'leave') {
    if (handoff.state === 'opened') handoff.expiresAt = Math.max(handoff.expiresAt, now + handoff.ttlMs);
    Object.assign(handoff, { shown: false, deviceSessionId: undefined });
  }
  if (moveName === 'lose') Object.assign(handoff, { pageId: undefined, mustNavigate: false, pageLost: true });
  if (handoff.state === 'prepared' && next === 'waiting') scheduleReminder(handoff, now);
  recordTransition(ledger, handoff, moveName, next, note);
  if (hasEnded(next)) forget(ledger, handoff, now);
  else pauseOrResume(ledger, now);
  return true;
}

function recordTransition(
  ledger: Ledger,
  handoff: Handoff,
  moveName: HandoffMove,
  state: HandoffState,
  note?: string,
): void {
  handoff.state = state;
  const { id: handoffId, pageId, expiresAt } = handoff;
  const takenOver = (moveName === 'open' && handoff.takenOver) || undefined;
  recordEvent(ledger, { type: 'handoff_moved', handoffId, move: moveName, pageId, expiresAt, note, takenOver });
}

function scheduleReminder(handoff: Handoff, now: number): void {
  handoff.remindAt = now + Math.min(handoff.ttlMs / 2, MAX_REMINDER_DELAY_MS);
}

/** Drops a handoff without telling the relay, which has ended it itself. */
export function forget(ledger: Ledger, handoff: Handoff, now: number): void {
  ledger.handoffs = ledger.handoffs.filter((other) => other !== handoff);
  ledger.ended = [...ledger.ended, handoff.id].slice(-MAX_ENDED_IDS);
  pauseOrResume(ledger, now);
}

export function recordEvent(ledger: Ledger, change: Change): void {
  ledger.outbox.push({ number: ++ledger.lastEvent, change });
}

export type RelayKind = 'serves_devices' | 'too_old' | 'unknown';

/**
 * The events that a relay can parse. One that is too old for devices closes the socket on `leave`, and gets `lose`,
 * which leads to the same state. Before its welcome it may be either kind, so the events from a `leave` on must wait.
 */
export function eventsFor(events: Event[], relay: RelayKind): Event[] {
  const readable: Event[] = [];
  for (const { number, change } of events) {
    const isLeave = change.type === 'handoff_moved' && change.move === 'leave';
    if (isLeave && relay === 'unknown') break;
    readable.push({ number, change: isLeave && relay === 'too_old' ? { ...change, move: 'lose' } : change });
  }
  return readable;
}

export function acknowledge(ledger: Ledger, number: number): void {
  ledger.outbox = ledger.outbox.filter((event) => event.number > number);
  // A profile restored from an older copy must not reuse numbers that the relay has seen.
  ledger.lastEvent = Math.max(ledger.lastEvent, number);
}

export function openedHandoffOf(ledger: Ledger, identityId: string): Handoff | undefined {
  return ledger.handoffs.find((handoff) => handoff.identityId === identityId && handoff.state === 'opened');
}

/** The handoffs that the relay has ended, going by its list of unfinished ones. It may not know of a take-over. */
export function missingFrom(ledger: Ledger, offers: HandoffOffer[]): Handoff[] {
  return ledger.handoffs.filter(({ id, takenOver }) => !takenOver && !offers.some((offer) => offer.id === id));
}

/** The handoffs whose expiry timer is running. */
export function expiringHandoffs(ledger: Ledger): Handoff[] {
  return ledger.handoffs.filter((handoff) => handoff.state !== 'opened' && handoff.pausedAt === undefined);
}

function hasEnded(state: HandoffState): boolean {
  return Object.keys(HANDOFF_TRANSITIONS[state]).length === 0;
}

function pauseOrResume(ledger: Ledger, now: number): void {
  for (const handoff of ledger.handoffs) {
    const opened = openedHandoffOf(ledger, handoff.identityId);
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
