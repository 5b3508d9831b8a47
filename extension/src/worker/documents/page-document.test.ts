import { afterEach, expect, test, vi } from 'vitest';
import { beginCall, expiryCheck } from '../../page/expiry';
import type { Reply, Request } from '../../protocol/page-calls/envelope';
import { recordRefPrefix } from './engines';
import type { PageAccess } from './page-access';
import { PageDocument } from './page-document';
import './with-resolvers.fixture';

afterEach(() => vi.useRealTimers());

/** The request that the page gets for an input, this long before the deadline. */
async function requestAt(leftMs: number): Promise<Request> {
  vi.useFakeTimers();
  const reply: Reply = { outcome: { kind: 'returned' }, newSecrets: [], refPrefix: 'e', elements: 1 };
  const executeScript = vi.fn(async (_: { args: [string[]] }) => [{ result: [JSON.stringify(reply)] }]);
  vi.stubGlobal('chrome', { scripting: { executeScript }, storage: { session: { get: async () => ({}) } } });
  recordRefPrefix('d1', 'e');
  const access = {
    signal: new AbortController().signal,
    remainingMs: () => Math.max(leftMs - 400, 0),
    untilDeadlineMs: () => leftMs,
  } as PageAccess;
  await new PageDocument(access, 0, 'd1', 'https://example.com/').call('setNative', 'e1', ['Large']);
  return JSON.parse(executeScript.mock.lastCall?.[0].args[0][0] ?? '');
}

test.each([100, 3000])('a page that thaws drops a call just after its deadline, %i ms away', async (leftMs) => {
  const { expiresAt } = await requestAt(leftMs);

  vi.advanceTimersByTime(leftMs);
  expect(() => beginCall(expiresAt)).not.toThrow();
  vi.advanceTimersByTime(1);
  expect(() => beginCall(expiresAt)).toThrow(/too late/);
});

test('a call that waits in the page keeps its own deadline while later calls come', async () => {
  beginCall((await requestAt(100)).expiresAt);
  const requireInTime = expiryCheck();
  beginCall(Infinity);

  vi.advanceTimersByTime(101);
  expect(requireInTime).toThrow(/too late/);
});
