import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HANDOFF_TRANSITIONS } from '../protocol/wire';
import { acknowledge, adopt, emptyLedger, expiring, forget, move } from './ledger';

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

/** The real ledger, joined by a line that delays, repeats and drops to a relay that follows the protocol. */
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

  create(identityId, state) {
    const offer = offerOf(`h${this.relay.size}`, identityId, state, this.now);
    this.relay.set(offer.id, offer);
    this.send({ offer: { ...offer } });
  }

  relayMoves(pick, made) {
    const offer = [...this.relay.values()].at(pick % this.relay.size);
    if (!offer || !this.advance(offer, made)) return;
    if (made === 'cancel') this.endedByRelay.add(offer.id);
    this.send(made === 'cancel' ? { ended: offer.id } : { offer: { ...offer } });
  }

  browserMoves(pick, made) {
    const handoff = this.ledger.handoffs.at(pick % this.ledger.handoffs.length);
    const wasOpened = handoff?.state === 'opened';
    if (!handoff || !move(this.ledger, handoff, made, this.now)) return;
    if (made === 'done') this.pressedDone.add(handoff.id);
    if (made === 'done' || made === 'decline') expect(wasOpened).toBe(true);
    if (made === 'close' || made === 'expire') expect(wasOpened).toBe(false);
  }

  tick(ms) {
    this.now += ms;
    for (const handoff of expiring(this.ledger)) {
      if (handoff.expiresAt <= this.now) expect(move(this.ledger, handoff, 'expire', this.now)).toBe(true);
    }
  }

  deliverToBrowser() {
    const frame = this.toBrowser.shift();
    const ended = this.ledger.handoffs.find(({ id }) => id === frame?.ended);
    if (ended) forget(this.ledger, ended, this.now);
    if (frame?.offer) adopt(this.ledger, frame.offer, this.now);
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
    for (const event of this.ledger.outbox) this.apply(event);
    const offers = [...this.relay.values()].filter(({ state }) => !isOver(state));
    acknowledge(this.ledger, this.applied);
    for (const handoff of this.ledger.handoffs) {
      if (!offers.some(({ id }) => id === handoff.id)) forget(this.ledger, handoff, this.now);
    }
    for (const offer of offers) adopt(this.ledger, { ...offer }, this.now);
  }

  apply(event) {
    if (event.number <= this.applied) return;
    this.applied = event.number;
    this.history.push(event);
    this.advance(this.relay.get(event.change.handoffId), event.change.move);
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
const steps = fc.array(
  fc.oneof(
    step('create', fc.constantFrom('bank', 'shop'), fc.constantFrom('prepared', 'waiting')),
    step('relayMoves', fc.nat(), fc.constantFrom('ask', 'ask', 'cancel')),
    {
      weight: 5,
      arbitrary: step(
        'browserMoves',
        fc.nat(),
        fc.constantFrom('open', 'open', 'done', 'decline', 'lose', 'close', 'expire', 'cancel'),
      ),
    },
    { weight: 3, arbitrary: step('deliverToBrowser') },
    { weight: 2, arbitrary: step('deliverToRelay') },
    step('tick', fc.nat(TTL)),
    step('repeatEvent', fc.nat()),
    fc.oneof(step('disconnect'), step('restartWorker'), step('reconnect'), step('reconnect')),
  ),
  { maxLength: 120, size: 'max' },
);

test('in any order of calls, presses, ticks and faults, no Done is lost or invented and both ends agree', () => {
  const reached = new Set();
  const property = fc.property(steps, (script) => {
    const world = new World();
    const final = new Map();
    const forgotten = new Set();
    for (const [name, ...args] of [...script, ['reconnect'], ['reconnect']]) {
      world[name](...args);

      for (const { id, state } of world.relay.values()) {
        expect(state).toBe(final.get(id) ?? state);
        if (isOver(state)) final.set(id, state);
        reached.add(state);
      }
      for (const id of world.ledger.ended) forgotten.add(id);
      expect(world.ledger.handoffs.filter(({ id, state }) => forgotten.has(id) || isOver(state))).toEqual([]);
      const opened = world.ledger.handoffs
        .filter(({ state }) => state === 'opened')
        .map(({ identityId }) => identityId);
      expect(new Set(opened).size).toBe(opened.length);
    }

    for (const { id, state } of world.relay.values()) {
      expect(state === 'done').toBe(world.pressedDone.has(id) && !world.endedByRelay.has(id));
      expect(world.ledger.handoffs.find((handoff) => handoff.id === id)?.state).toBe(isOver(state) ? undefined : state);
    }
  });
  fc.assert(property, { seed: 7331, numRuns: 500 });

  expect([...reached].sort()).toEqual(Object.keys(HANDOFF_TRANSITIONS).sort());
});

test("a handoff's time stands still while another of its identity is opened", () => {
  const ledger = emptyLedger();
  const first = adopt(ledger, offerOf('first', 'bank', 'waiting', 0), 0);
  const second = adopt(ledger, offerOf('second', 'bank', 'waiting', 0), 0);

  move(ledger, first, 'open', 30);
  expect(move(ledger, second, 'open', 40)).toBe(false);
  expect(expiring(ledger)).toEqual([]);
  move(ledger, first, 'done', 530);

  expect(expiring(ledger)).toEqual([second]);
  expect(ledger.outbox.at(-1).change).toMatchObject({ handoffId: 'second', move: 'amend', expiresAt: 600 });
});

test('an opened handoff that loses its page gets its whole time again', () => {
  const ledger = emptyLedger();
  const handoff = adopt(ledger, offerOf('only', 'bank', 'waiting', 0), 0);

  move(ledger, handoff, 'open', 10);
  move(ledger, handoff, 'lose', 900);

  expect(handoff).toMatchObject({ state: 'waiting', expiresAt: 900 + TTL });
});
