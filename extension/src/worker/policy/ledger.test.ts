import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HANDOFF_TRANSITIONS } from '../../protocol/wire';
import { statusOf } from './handoff-status';
import {
  acknowledge,
  applyAnswer,
  applyOffer,
  emptyLedger,
  eventsFor,
  expiringHandoffs,
  forget,
  loseDevice,
  markShown,
  missingFrom,
  move,
  openOnDevice,
  takeOver,
} from './ledger';

const TTL = 100;
const isOver = (state) => !['prepared', 'waiting', 'opened'].includes(state);
const offerOf = (id, identityId, state, now) => ({
  id,
  identityId,
  state,
  agentId: 'agent',
  link: `/h/${id}`,
  prepared: state === 'prepared',
  expiresAt: now + TTL,
  ttlMs: TTL,
});

/** The real ledger and a simulated relay, over a connection that delays, repeats and drops frames. */
class World {
  now = 0;
  ledger = emptyLedger();
  relay = new Map();
  applied = 0;
  online = true;
  toBrowser = [];
  /** Every event that was ever made, and the handoffs on which the person pressed Done in time. */
  history = [];
  pressedDone = new Set();
  endedByRelay = new Set();
  /** The handoffs that the person has really come to, since they last lost their page. */
  attended = new Set();
  /** By handoff, the device session in which the person last opened it, for as long as that session has it. */
  onDevice = new Map();
  takeOvers = 0;
  /** The cases with devices that this run has reached. */
  deviceCases = new Set();

  create(identityId, state) {
    const offer = offerOf(`h${this.relay.size}`, identityId, state, this.now);
    this.relay.set(offer.id, offer);
    this.send({ offer: { ...offer } });
  }

  relayMoves(pick, made) {
    const offer = [...this.relay.values()].at(pick % this.relay.size);
    // A take-over that the relay cancels while the browser is offline stays open until the person answers.
    if (!offer || offer.takenOver || !this.advance(offer, made)) return;
    if (made === 'cancel') this.endedByRelay.add(offer.id);
    this.send(made === 'cancel' ? { ended: offer.id } : { offer: { ...offer } });
  }

  browserMoves(pick, made) {
    const handoff = this.pick(pick);
    const wasOpened = handoff?.state === 'opened';
    if (!handoff || !move(this.ledger, handoff, made, this.now)) return;
    if (made === 'open') this.attended.add(handoff.id);
    if (made === 'lose') this.personLeaves(handoff);
    if (made === 'close' || made === 'expire') expect(wasOpened).toBe(false);
  }

  personLeaves({ id }) {
    this.attended.delete(id);
    this.onDevice.delete(id);
  }

  /** An answer on the computer, or else in that device session. */
  personAnswers(pick, made, deviceSessionId) {
    const handoff = this.pick(pick);
    if (!handoff) return;
    const isOffered = deviceSessionId
      ? this.onDevice.get(handoff.id) === deviceSessionId
      : made === 'decline' || statusOf(handoff).canFinish;
    const others = this.ledger.handoffs.filter((other) => other !== handoff);
    const before = JSON.stringify(this.ledger);
    if (this.onDevice.has(handoff.id))
      this.deviceCases.add(
        `${made} ${isOffered ? 'counts' : 'is refused'} on ${deviceSessionId ? 'a device' : 'the computer'}`,
      );

    expect(applyAnswer(this.ledger, handoff, { move: made, deviceSessionId }, this.now)).toBe(isOffered);
    if (!isOffered) expect(JSON.stringify(this.ledger)).toBe(before);
    if (isOffered && made === 'done') this.pressedDone.add(handoff.id);
    expect(this.ledger.handoffs).toEqual(expect.arrayContaining(others));
  }

  /** Continue here on a device. The worker gives the handoff a page first, if it has none. */
  deviceOpens(pick, deviceSessionId) {
    const handoff = this.pick(pick);
    if (!handoff) return;
    const isQueued = this.ledger.handoffs.some(
      ({ id, identityId }) => id !== handoff.id && identityId === handoff.identityId && this.attended.has(id),
    );
    if (!isQueued) handoff.pageId ??= `page of ${handoff.id}`;

    expect(openOnDevice(this.ledger, handoff, deviceSessionId, this.now)).toBe(!isQueued);
    if (isQueued) return;
    if ((this.onDevice.get(handoff.id) ?? deviceSessionId) !== deviceSessionId) this.deviceCases.add('second session');
    this.attended.add(handoff.id);
    this.onDevice.set(handoff.id, deviceSessionId);
  }

  continueOnComputer(pick) {
    const handoff = this.pick(pick);
    if (!handoff || !this.onDevice.delete(handoff.id)) return;
    handoff.deviceSessionId = undefined;
    this.deviceCases.add('back on the computer');
  }

  /** The session's device has stayed away, or was removed. */
  sessionEnds(deviceSessionId) {
    for (const handoff of this.ledger.handoffs.filter(({ id }) => this.onDevice.get(id) === deviceSessionId)) {
      const { pageId, pageLost, takenOver } = handoff;

      loseDevice(this.ledger, handoff, this.now);

      expect([handoff.pageId, handoff.pageLost]).toEqual([pageId, pageLost]);
      expect(handoff.expiresAt).toBeGreaterThanOrEqual(takenOver ? 0 : this.now + TTL);
      if (takenOver) this.onDevice.delete(handoff.id);
      else this.personLeaves(handoff);
      this.deviceCases.add(takenOver ? 'take-over left' : 'left');
    }
  }

  /** The handoff's tab comes to the front while the person is away. */
  tabShown(pick) {
    const handoff = this.pick(pick);
    if (handoff) markShown(this.ledger, handoff);
  }

  personTakesOver(identityId) {
    const id = `t${this.takeOvers++}`;
    takeOver(this.ledger, { id, agentId: 'agent', identityId, pageId: `page of ${id}` }, this.now);
    this.attended.add(id);
  }

  /** Every page goes, and the person has to come again. */
  closeBrowser() {
    this.restartWorker();
    for (const handoff of [...this.ledger.handoffs]) move(this.ledger, handoff, 'lose', this.now);
    this.attended.clear();
    this.onDevice.clear();
  }

  pick(pick) {
    return this.ledger.handoffs.at(pick % this.ledger.handoffs.length);
  }

  tick(ms) {
    this.now += ms;
    for (const handoff of expiringHandoffs(this.ledger)) {
      if (handoff.expiresAt <= this.now) expect(move(this.ledger, handoff, 'expire', this.now)).toBe(true);
    }
  }

  deliverToBrowser() {
    const frame = this.toBrowser.shift();
    const ended = this.ledger.handoffs.find(({ id }) => id === frame?.ended);
    if (ended) forget(this.ledger, ended, this.now);
    if (frame?.offer) applyOffer(this.ledger, frame.offer, this.now);
    if (frame?.acknowledged) acknowledge(this.ledger, frame.acknowledged);
  }

  deliverToRelay() {
    const event = this.ledger.outbox.find(({ number }) => number > this.applied);
    if (this.online && event) this.apply(event);
  }

  repeatEvent(pick) {
    if (this.online && this.history.length > 0) this.apply(this.history.at(pick % this.history.length));
  }

  restartWorker() {
    this.disconnect();
    this.ledger = JSON.parse(JSON.stringify(this.ledger));
  }

  disconnect() {
    this.online = false;
    this.toBrowser = [];
  }

  reconnect() {
    this.disconnect();
    this.online = true;
    for (const event of eventsFor(this.ledger.outbox, 'unknown')) this.apply(event);
    const offers = [...this.relay.values()].filter(({ state }) => !isOver(state));
    acknowledge(this.ledger, this.applied);
    for (const handoff of missingFrom(this.ledger, offers)) forget(this.ledger, handoff, this.now);
    for (const offer of offers) applyOffer(this.ledger, { ...offer }, this.now);
    for (const event of eventsFor(this.ledger.outbox, 'serves_devices')) this.apply(event);
  }

  apply(event) {
    if (event.number <= this.applied) return;
    this.applied = event.number;
    this.history.push(event);
    const { handoffId, move: made, takenOver } = event.change;
    if (takenOver)
      this.relay.set(handoffId, { ...offerOf(handoffId, 'known by its page', 'waiting', this.now), takenOver });
    this.advance(this.relay.get(handoffId), made);
    this.send({ acknowledged: event.number });
  }

  advance(offer, made) {
    const next = HANDOFF_TRANSITIONS[offer.state][made];
    if (next) offer.state = next;
    return next !== undefined;
  }

  send(frame) {
    if (this.online) this.toBrowser.push(frame);
  }
}

const step = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const session = fc.constantFrom('first session', 'second session');
const answer = fc.constantFrom('done', 'done', 'decline');
const steps = fc.array(
  fc.oneof(
    step('create', fc.constantFrom('bank', 'shop'), fc.constantFrom('prepared', 'waiting')),
    step('relayMoves', fc.nat(), fc.constantFrom('ask', 'ask', 'cancel')),
    {
      weight: 3,
      arbitrary: step('browserMoves', fc.nat(), fc.constantFrom('open', 'open', 'lose', 'close', 'expire', 'cancel')),
    },
    { weight: 2, arbitrary: step('personAnswers', fc.nat(), answer) },
    { weight: 2, arbitrary: step('deviceOpens', fc.nat(), session) },
    { weight: 2, arbitrary: step('personAnswers', fc.nat(), answer, session) },
    fc.oneof(step('continueOnComputer', fc.nat()), step('sessionEnds', session)),
    step('tabShown', fc.nat()),
    fc.oneof(step('personTakesOver', fc.constantFrom('bank', 'shop')), step('closeBrowser')),
    { weight: 3, arbitrary: step('deliverToBrowser') },
    { weight: 2, arbitrary: step('deliverToRelay') },
    step('tick', fc.nat(TTL)),
    step('repeatEvent', fc.nat()),
    fc.oneof(step('disconnect'), step('restartWorker'), step('reconnect'), step('reconnect')),
  ),
  { maxLength: 120, size: 'max' },
);

/**
 * Checks what the banner, the popup and the notifications say against what the person did, and returns the display
 * state.
 */
function checkStatus(world, handoff, openedIdentities) {
  const { displayState, notifies, canFinish } = statusOf(handoff);
  const hasCome = world.attended.has(handoff.id);
  const isBehindAnother = !hasCome && openedIdentities.includes(handoff.identityId);
  const isAsked = !hasCome && displayState !== 'prepared';

  assert.equal(displayState === 'opened' || displayState === 'taken_over', hasCome);
  assert.equal(displayState === 'queued', isAsked && isBehindAnother);
  assert.equal(notifies, isAsked);
  assert.equal(expiringHandoffs(world.ledger).includes(handoff), !hasCome && !isBehindAnother);
  assert.equal(handoff.deviceSessionId, world.onDevice.get(handoff.id));
  if (hasCome) assert.equal(canFinish, !world.onDevice.has(handoff.id), 'not exactly one place offers Done');
  assert(!(canFinish && isBehindAnother), 'two pages of one identity offer Done');
  assert(!(handoff.takenOver && notifies), 'the person is called to their own take-over');
  return canFinish && !hasCome ? 'shown' : displayState;
}

test('in any order of calls, answers, timers and failures, no Done is lost or invented and both ends agree', () => {
  const reached = new Set();
  const deviceCases = new Set();
  const property = fc.property(steps, (script) => {
    const world = new World();
    const final = new Map();
    const forgotten = new Set();
    for (const [name, ...args] of [...script, ['reconnect'], ['reconnect']]) {
      world[name](...args);

      for (const { id, state } of world.relay.values()) {
        assert.equal(state, final.get(id) ?? state);
        if (isOver(state)) final.set(id, state);
        reached.add(state);
      }
      for (const id of world.ledger.ended) forgotten.add(id);
      assert(
        !world.ledger.handoffs.some(({ id, state }) => forgotten.has(id) || isOver(state)),
        'an ending was undone',
      );
      const opened = world.ledger.handoffs
        .filter(({ state }) => state === 'opened')
        .map(({ identityId }) => identityId);
      assert.equal(new Set(opened).size, opened.length);
      for (const handoff of world.ledger.handoffs) reached.add(checkStatus(world, handoff, opened));
    }

    for (const each of world.deviceCases) deviceCases.add(each);
    for (const { id, state } of world.relay.values()) {
      expect(state === 'done').toBe(world.pressedDone.has(id) && !world.endedByRelay.has(id));
      expect(world.ledger.handoffs.find((handoff) => handoff.id === id)?.state).toBe(isOver(state) ? undefined : state);
    }
  });
  fc.assert(property, { seed: 7331, numRuns: 500 });

  expect([...reached].sort()).toEqual([...Object.keys(HANDOFF_TRANSITIONS), 'queued', 'shown', 'taken_over'].sort());
  expect([...deviceCases].sort()).toEqual([
    'back on the computer',
    'decline counts on a device',
    'decline counts on the computer',
    'decline is refused on a device',
    'done counts on a device',
    'done is refused on a device',
    'done is refused on the computer',
    'left',
    'second session',
    'take-over left',
  ]);
});

test("a handoff's expiry is paused while another of its identity is opened", () => {
  const ledger = emptyLedger();
  const first = applyOffer(ledger, offerOf('first', 'bank', 'waiting', 0), 0);
  const second = applyOffer(ledger, offerOf('second', 'bank', 'waiting', 0), 0);

  move(ledger, first, 'open', 30);
  expect(move(ledger, second, 'open', 40)).toBe(false);
  expect(expiringHandoffs(ledger)).toEqual([]);
  applyAnswer(ledger, first, { move: 'done' }, 530);

  expect(expiringHandoffs(ledger)).toEqual([second]);
  expect(ledger.outbox.at(-1).change).toMatchObject({ handoffId: 'second', move: 'amend', expiresAt: 600 });
});

test('an opened handoff that loses its page gets its full ttl again', () => {
  const ledger = emptyLedger();
  const handoff = applyOffer(ledger, offerOf('only', 'bank', 'waiting', 0), 0);

  move(ledger, handoff, 'open', 10);
  move(ledger, handoff, 'lose', 900);

  expect(handoff).toMatchObject({ state: 'waiting', expiresAt: 900 + TTL });
});

test.each([
  ['serves_devices', ['open', 'leave', 'cancel']],
  ['too_old', ['open', 'lose', 'cancel']],
  ['unknown', ['open']],
])('of a handoff that its device left, a relay of the kind %s is told %j', (relay, moves) => {
  const ledger = emptyLedger();
  const handoff = applyOffer(ledger, offerOf('only', 'bank', 'waiting', 0), 0);
  openOnDevice(ledger, handoff, 'session', 10);
  loseDevice(ledger, handoff, 20);
  move(ledger, handoff, 'cancel', 30);

  expect(eventsFor(ledger.outbox, relay).map(({ change }) => change.move)).toEqual(moves);
});

test.each([
  [100, 50],
  [86_400_000, 600_000],
])('with %d ms to wait, the reminder is due %d ms after the person was notified', (ttlMs, delayMs) => {
  const ledger = emptyLedger();
  const handoff = applyOffer(ledger, { ...offerOf('only', 'bank', 'prepared', 0), ttlMs }, 0);
  expect(handoff.remindAt).toBeUndefined();

  applyOffer(ledger, { ...offerOf('only', 'bank', 'waiting', 0), ttlMs }, 20);

  expect(handoff.remindAt).toBe(20 + delayMs);
});

test('an offer restarts the expiry only if it has another ttl', () => {
  const ledger = emptyLedger();
  const handoff = applyOffer(ledger, offerOf('only', 'bank', 'waiting', 0), 0);

  applyOffer(ledger, offerOf('only', 'bank', 'waiting', 50), 50);
  expect(handoff.expiresAt).toBe(TTL);
  applyOffer(ledger, { ...offerOf('only', 'bank', 'waiting', 0), ttlMs: 900, expiresAt: 950 }, 50);
  expect(handoff.expiresAt).toBe(950);
});
