import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { RemotePage } from './remote-page';

// The page draws on a canvas, which Node does not have.
vi.stubGlobal('document', { createElement: () => ({ setAttribute() {} }) });

/** The real RemotePage and a simulated extension, over a connection that loses what is in transit when it drops. */
class World {
  page = new RemotePage((message) => this.isConnected && message.type === 'input' && this.inTransit.push(message));
  isConnected = false;
  inTransit = [];
  /** The number of the last input that this channel's view has applied. */
  lastApplied = 0;
  typed = [];
  applied = [];

  type() {
    this.typed.push(String(this.typed.length));
    this.page.input({ type: 'type', erase: 0, text: this.typed.at(-1) });
  }

  connect() {
    if (this.isConnected) return;
    this.isConnected = true;
    this.lastApplied = 0;
    this.page.onConnected();
  }

  drop() {
    this.isConnected = false;
    this.inTransit = [];
    this.page.onDisconnected();
  }

  sendPicture() {
    if (this.isConnected) this.page.receive({ type: 'picture', isFirst: true, isLast: false }, new Uint8Array());
  }

  applyInput() {
    const message = this.inTransit.shift();
    if (!message) return;
    this.lastApplied = message.number;
    this.applied.push(message.input.text ?? message.input.type);
  }

  sendFields() {
    if (this.isConnected) this.page.receive({ type: 'fields', fields: [], applied: this.lastApplied });
  }

  /** Connects, and lets everything arrive. */
  settle() {
    this.connect();
    this.sendPicture();
    while (this.inTransit.length > 0) this.applyInput();
    this.sendFields();
    return this;
  }
}

test('however the connection drops, no input is applied twice or out of order, and the person is told of a loss', () => {
  const outcomes = new Set();
  const step = fc.constantFrom('type', 'type', 'connect', 'sendPicture', 'applyInput', 'sendFields', 'settle', 'drop');
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const world = new World();
    for (const name of [...steps, 'settle']) world[name]();

    const { notice, isSettled } = world.page.state.value;
    expect(world.applied).toEqual(world.typed.filter((text) => world.applied.includes(text)));
    if (notice !== 'input_lost') expect(world.applied).toEqual(world.typed);
    expect(isSettled).toBe(true);
    outcomes.add(notice);
  });
  fc.assert(property, { seed: 1406, numRuns: 1000 });

  expect(outcomes).toEqual(new Set([undefined, 'input_lost']));
});

test('text that is typed while the connection is down arrives, before an answer, and a tap does not', () => {
  const world = new World().settle();
  let sentBeforeAnswer: unknown[] = [];
  world.drop();

  world.type();
  world.page.input({ type: 'tap', at: { x: 0.5, y: 0.5 } });
  world.page.afterInputs(() => {
    sentBeforeAnswer = world.inTransit.map(({ input }) => input.text);
  });
  world.settle();

  expect(world.applied).toEqual(['0']);
  expect(sentBeforeAnswer).toEqual(['0']);
  expect(world.page.state.value.notice).toBeUndefined();
});

test('text that follows an unconfirmed input is not sent, since the field may lack its start', () => {
  const world = new World().settle();

  world.type();
  world.drop();
  world.type();
  world.settle();

  expect(world.applied).toEqual([]);
  expect(world.page.state.value).toMatchObject({ notice: 'input_lost', losses: 1 });
});

test('text that waits is dropped when the person takes the page elsewhere', () => {
  const world = new World();

  world.type();
  world.page.forget();

  expect(world.settle().applied).toEqual([]);
});

test.each([
  ['https://shop.test', ['0'], undefined],
  ['https://other.test', [], 'input_lost'],
])('text that waits is sent only to the origin at which it was typed: %s', (origin, applied, notice) => {
  const world = new World().settle();
  world.page.setOrigin('https://shop.test');
  world.drop();

  world.type();
  world.page.setOrigin(undefined);
  world.page.setOrigin(origin);

  expect(world.settle().applied).toEqual(applied);
  expect(world.page.state.value.notice).toBe(notice);
});

test('a Reload that was pressed while the connection was down is not waited for', () => {
  const world = new World().settle();
  world.drop();

  world.page.input({ type: 'reload' });

  expect(world.settle().page.state.value.isSettled).toBe(true);
});
