import { beforeEach, expect, test, vi } from 'vitest';
import type { Call, Command } from '../../protocol/wire';
import { addPage, updatePage } from '../state/pages';
import {
  confirmDelivery,
  keepUnconfirmedInputs,
  prepareClearOnRead,
  removeStoredInput,
  trackInput,
} from './unconfirmed-inputs';

const session: Record<string, unknown> = {};
const store = vi.fn(async (items: object) => void Object.assign(session, structuredClone(items)));
vi.stubGlobal('chrome', {
  storage: { session: { set: store, get: async () => structuredClone(session) }, local: { get: async () => ({}) } },
});
updatePage(addPage({ tabId: 1, agentId: 'a1', identityId: 'i1' }), { id: 'p1' });

const ENTER: Command = { type: 'press_key', pageId: 'p1', key: 'Enter' };
const SNAPSHOT: Command = { type: 'snapshot', pageId: 'p1' };
const REFUSAL = /Not sent again/;

let callId = 0;

function callOf(command: Command): Call {
  return { type: 'call', callId: ++callId, agentId: 'a1', sentAt: 0, deadline: 1, command };
}

function send(command: Command, { inputSent = true, over = true } = {}): number {
  trackInput(callOf(command), { inputSent, signal: { aborted: over } });
  return callId;
}

beforeEach(() => {
  keepUnconfirmedInputs();
  prepareClearOnRead(SNAPSHOT)();
});

test('an input that was not confirmed is refused on the next connection, until its page is read', () => {
  send(ENTER);
  keepUnconfirmedInputs();
  prepareClearOnRead({ ...SNAPSHOT, pageId: 'p2' })();

  expect(() => send(ENTER)).toThrow(REFUSAL);
  expect(() => send({ ...ENTER, key: 'Tab' })).not.toThrow();
  prepareClearOnRead(SNAPSHOT)();
  expect(() => send(ENTER)).not.toThrow();
});

function answer(command: Command): void {
  const progress = { inputSent: true, signal: { aborted: true } };
  trackInput(callOf(command), progress);
  removeStoredInput(progress);
}

test('an answer that the relay did not confirm still blocks a repeat of its input', () => {
  answer(ENTER);
  keepUnconfirmedInputs();

  expect(() => send(ENTER)).toThrow(REFUSAL);
});

test('a restarted worker refuses the input that was running, but not one that was answered', async () => {
  answer({ ...ENTER, key: 'Tab' });
  send(ENTER, { over: false });

  vi.resetModules();
  const next = await import('./unconfirmed-inputs');
  await (await import('../state/stored')).loadStored();

  const retry = (command: Command) => () =>
    next.trackInput(callOf(command), { inputSent: false, signal: { aborted: false } });
  expect(retry(ENTER)).toThrow(REFUSAL);
  expect(retry({ ...ENTER, key: 'Tab' })).not.toThrow();
});

test('an input that was confirmed, or never made, can be sent again', () => {
  confirmDelivery(send(ENTER));
  send(ENTER, { inputSent: false });
  keepUnconfirmedInputs();

  expect(() => send(ENTER)).not.toThrow();
});

test('a read does not clear an input that was still running when the read began', () => {
  send(ENTER, { over: false });
  prepareClearOnRead(SNAPSHOT)();
  keepUnconfirmedInputs();

  expect(() => send(ENTER)).toThrow(REFUSAL);
});

test('a repeated upload is recognized although its source is new', () => {
  const upload: Command = { type: 'upload', pageId: 'p1', ref: 'e1', name: 'a', mediaType: 'text/plain', source: '1' };
  send(upload);
  keepUnconfirmedInputs();

  expect(() => send({ ...upload, source: '2' })).toThrow(REFUSAL);
});

test('a failed read clears nothing, unless it reports an open dialog', () => {
  send(ENTER);
  keepUnconfirmedInputs();

  prepareClearOnRead(SNAPSHOT)('page_unresponsive');
  expect(() => send(ENTER)).toThrow(REFUSAL);
  prepareClearOnRead(SNAPSHOT)('dialog_open');
  expect(() => send(ENTER)).not.toThrow();
});

test('inputs are distinguished by their typed values, which are not stored', () => {
  const fill = (value: string): Command => ({
    type: 'fill',
    pageId: 'p1',
    fields: [{ ref: 'e1', values: [value] }],
    submit: false,
  });
  send(fill('correct horse'));
  keepUnconfirmedInputs();

  expect(JSON.stringify(store.mock.lastCall)).toContain('p1');
  expect(JSON.stringify(store.mock.calls)).not.toContain('horse');
  expect(() => send(fill('correct horse'))).toThrow(REFUSAL);
  expect(() => send(fill('correct house'))).not.toThrow();
});
