import { expect, test, vi } from 'vitest';
import type { Reply, Request } from '../../protocol/page-calls/envelope';
import { recordRefPrefix } from '../documents/engines';
import type { PageAccess } from '../documents/page-access';
import { PageDocument } from '../documents/page-document';
import '../documents/with-resolvers.fixture';
import { Action } from './action';
import { scroll } from './scroll';

/** Stands in for Chrome and a page whose engine refuses every call about `e1`. */
async function executeScript({ args: [requests] }: { args: unknown[] }) {
  return [{ result: Array.isArray(requests) ? requests.map(answer) : undefined }];
}

function answer(request: string): string {
  const { args }: Request = JSON.parse(request);
  const outcome: Reply['outcome'] = args.some(({ value }) => value === 'e1')
    ? { kind: 'failed', failure: { code: 'stale_ref', message: 'Gone.' } }
    : { kind: 'returned' };
  const reply: Reply = { outcome, newSecrets: [], refPrefix: 'e', elements: 1 };
  return JSON.stringify(reply);
}

test('a scroll to a removed element is refused before it counts as an input', async () => {
  vi.stubGlobal('chrome', {
    scripting: { executeScript },
    storage: { session: { get: async () => ({}), set: async () => {} } },
  });
  recordRefPrefix('d1', 'e');
  const access: PageAccess = {
    pageId: 'p1',
    tabId: 1,
    signal: new AbortController().signal,
    remainingMs: () => 30_000,
    untilDeadlineMs: () => 30_000,
    beforeInput: vi.fn(),
    covers: () => true,
    isGranted: () => true,
    refusalAt: () => undefined,
    requireGrant: async () => {},
    openedPages: async () => [],
    receiveFile: async () => new Blob(),
    sendFile: async () => {},
  };
  const action = new Action(access, { around: (_action, _command, work) => work(), onTarget: async () => {} });
  const document = new PageDocument(access, 0, 'd1', 'https://example.com/');

  await expect(scroll(action, { document, ref: 'e1' })).rejects.toThrow('Gone.');
  expect(access.beforeInput).not.toHaveBeenCalled();
  expect(action.sentInput).toBe(false);
});
