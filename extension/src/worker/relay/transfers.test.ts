import { expect, test, vi } from 'vitest';
import { sendFile } from './transfers';

test.each([
  [429, '{"error":{"code":"rate_limited","message":"The disk is too full."}}', 'rate_limited', /disk is too full/],
  [429, '<h1>Too Many Requests</h1>', 'rate_limited', /Try again later/],
  [413, '', 'too_large', /too large/],
  [500, '', 'internal_error', /HTTP 500/],
])('a file refused with %i and %j is %s', async (status, body, code, message) => {
  vi.stubGlobal('fetch', async () => new Response(body, { status }));

  await expect(sendFile('http://127.0.0.1', '/sink', new Blob([]), new AbortController().signal)).rejects.toMatchObject(
    {
      code,
      message: expect.stringMatching(message),
    },
  );
});
