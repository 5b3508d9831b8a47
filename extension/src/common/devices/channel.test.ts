import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeJson, randomSecret } from './bytes';
import { Channel } from './channel';
import { deriveKeys, newKeyPair, transcriptOf } from './keys';
import { PipeClosed } from './pipe';

/** One end of a pipe. The test plays the relay: it reads `sent`, and fills `arrived`. */
function pipeEnd() {
  return {
    sent: [],
    arrived: [],
    isClosed: false,
    send(message) {
      this.sent.push(message);
    },
    // Like the real pipe, it gives out what has arrived even after it has closed.
    async receive() {
      if (this.arrived.length === 0) throw new PipeClosed('');
      return this.arrived.shift();
    },
    close() {
      this.isClosed = true;
    },
  };
}

async function channelEnd(end, own, otherPublicKey, transcript, secret) {
  const pipe = pipeEnd();
  return { pipe, channel: new Channel(pipe, await deriveKeys(end, own, otherPublicKey, transcript, secret)) };
}

const transcriptFor = (deviceKey, extensionKey, handoff = 'first') =>
  transcriptOf(encodeJson({ publicKey: deviceKey, handoff }), encodeJson({ publicKey: extensionKey }));

/** Both ends of a channel. The extension's secret and handoff are the device's, unless given. */
async function connect({ secret = randomSecret(), extensionSecret = secret, extensionHandoff } = {}) {
  const [ofDevice, ofExtension] = [await newKeyPair(), await newKeyPair()];
  const transcript = (handoff) => transcriptFor(ofDevice.publicKey, ofExtension.publicKey, handoff);
  return {
    device: await channelEnd('device', ofDevice, ofExtension.publicKey, await transcript(), secret),
    extension: await channelEnd(
      'extension',
      ofExtension,
      ofDevice.publicKey,
      await transcript(extensionHandoff),
      extensionSecret,
    ),
  };
}

/** The frames in which these messages leave an end. */
async function seal({ channel, pipe }, messages) {
  for (const { message, payload } of messages) channel.send(message, payload);
  await channel.close();
  pipe.isClosed = false;
  return pipe.sent.splice(0);
}

/** What an end reads from these frames, even if it goes on reading after a failure. */
async function read({ channel, pipe }, frames) {
  pipe.arrived.push(...frames);
  const messages = [];
  for (const _ of frames)
    await channel.receive().then(
      (received) => messages.push(received),
      () => {},
    );
  return messages;
}

const DONE = { message: { type: 'finish' }, payload: new Uint8Array() };
const message = fc.record(
  { message: fc.string({ unit: 'binary' }), payload: fc.uint8Array({ maxLength: 2000, size: 'max' }) },
  { noNullPrototype: true },
);
const messages = fc.array(message, { minLength: 2, maxLength: 8 });
const direction = fc.constantFrom(['device', 'extension'], ['extension', 'device']);
const RUNS = { seed: 1404, numRuns: 40 };

test('messages and their payloads arrive whole and in order, in both directions', async () => {
  const property = fc.asyncProperty(messages, messages, async (up, down) => {
    const { device, extension } = await connect();

    expect(await read(extension, await seal(device, up))).toEqual(up);
    expect(await read(device, await seal(extension, down))).toEqual(down);
    expect([device.pipe.isClosed, extension.pipe.isClosed]).toEqual([false, false]);
  });
  await fc.assert(property, RUNS);
});

test('a frame shows nothing of its message, not even that it equals an earlier one', async () => {
  const { device } = await connect();
  const code = { message: '428915', payload: new TextEncoder().encode('428915') };

  const [first, second] = await seal(device, [code, code]);

  expect(new TextDecoder().decode(first)).not.toContain('428915');
  expect(first).not.toEqual(second);
});

const flipBit = (frame, bit) =>
  frame.map((byte, at) => (at === (bit >> 3) % frame.length ? byte ^ (1 << (bit & 7)) : byte));

// Each takes the frames from some point on, and returns what the relay passes on and how many of those are in order.
test.each([
  ['altered', ([next, ...rest], pick) => [[flipBit(next, pick), ...rest], 0]],
  ['cut short', ([next, ...rest], pick) => [[next.slice(0, pick % next.length), ...rest], 0]],
  ['made up', (frames) => [[encodeJson(DONE.message), ...frames], 0]],
  ['repeated', ([next, ...rest]) => [[next, next, ...rest], 1]],
  ['reordered', ([next, later, ...rest]) => [[later, next, ...rest], 0]],
  ['dropped', ([, ...rest]) => [rest, 0]],
])('a frame that is %s closes the channel, and nothing after it is read', async (_, change) => {
  const property = fc.asyncProperty(direction, messages, fc.nat(), fc.nat(), async ([from, to], sent, index, pick) => {
    const ends = await connect();
    const frames = await seal(ends[from], sent);
    const at = index % (frames.length - 1);
    const [changed, inOrder] = change(frames.slice(at), pick);

    expect(await read(ends[to], [...frames.slice(0, at), ...changed])).toEqual(sent.slice(0, at + inOrder));
    expect(ends[to].pipe.isClosed).toBe(true);
  });
  await fc.assert(property, RUNS);
});

test.each(['device', 'extension'])('the %s does not accept its own frame', async (name) => {
  const end = (await connect())[name];

  expect(await read(end, await seal(end, [DONE]))).toEqual([]);
  expect(end.pipe.isClosed).toBe(true);
});

test('a frame of an earlier channel with the same secret is not accepted', async () => {
  const secret = randomSecret();
  const [earlier, later] = [await connect({ secret }), await connect({ secret })];

  expect(await read(later.extension, await seal(earlier.device, [DONE]))).toEqual([]);
});

test.each([
  ['secret', { extensionSecret: randomSecret() }],
  ['transcript', { extensionHandoff: 'second' }],
])('ends that differ in their %s cannot read each other', async (_, difference) => {
  const { device, extension } = await connect(difference);

  expect(await read(extension, await seal(device, [DONE]))).toEqual([]);
  expect(await read(device, await seal(extension, [DONE]))).toEqual([]);
});

test('a relay that swaps the public keys gives each end another challenge, and can talk to neither', async () => {
  const [ofDevice, ofExtension, ofRelay] = [await newKeyPair(), await newKeyPair(), await newKeyPair()];
  const [secret, guess] = [randomSecret(), randomSecret()];
  const atDevice = await transcriptFor(ofDevice.publicKey, ofRelay.publicKey);
  const atExtension = await transcriptFor(ofRelay.publicKey, ofExtension.publicKey);
  const device = await channelEnd('device', ofDevice, ofRelay.publicKey, atDevice, secret);
  const extension = await channelEnd('extension', ofExtension, ofRelay.publicKey, atExtension, secret);
  const posingAsExtension = await channelEnd('extension', ofRelay, ofDevice.publicKey, atDevice, guess);
  const posingAsDevice = await channelEnd('device', ofRelay, ofExtension.publicKey, atExtension, guess);

  expect(atDevice).not.toEqual(atExtension);
  expect(await read(posingAsExtension, await seal(device, [DONE]))).toEqual([]);
  expect(await read(extension, await seal(posingAsDevice, [DONE]))).toEqual([]);
});

test('a transcript depends on where the hello ends and its answer starts', async () => {
  expect(await transcriptOf(Uint8Array.of(1, 2), Uint8Array.of(3))).not.toEqual(
    await transcriptOf(Uint8Array.of(1), Uint8Array.of(2, 3)),
  );
});
