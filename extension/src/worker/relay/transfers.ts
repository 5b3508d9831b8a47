import * as v from 'valibot';
import { CommandError } from '../../protocol/failure';

const ErrorBody = v.object({ error: v.object({ message: v.string() }) });

export async function receiveFile(relayUrl: string | undefined, source: string, signal: AbortSignal): Promise<Blob> {
  return (await transfer(relayUrl, source, { signal })).blob();
}

export async function sendFile(
  relayUrl: string | undefined,
  sink: string,
  file: Blob,
  signal: AbortSignal,
): Promise<void> {
  await transfer(relayUrl, sink, { method: 'PUT', body: file, signal });
}

/** Requests a path of the paired relay and nothing else, without the person's cookies. */
async function transfer(relayUrl: string | undefined, path: string, request: RequestInit): Promise<Response> {
  if (!path.startsWith('/')) throw new CommandError('invalid_argument', 'The relay named no path of its own.');
  const url = `${relayUrl}${path}`;
  const response = await fetch(url, { ...request, credentials: 'omit', redirect: 'error', cache: 'no-store' });
  if (response.ok) return response;
  throw await errorOf(response);
}

async function errorOf(response: Response): Promise<CommandError> {
  if (response.status === 413) {
    return new CommandError('too_large', 'The relay, or a proxy before it, refused the file as too large.');
  }
  if (response.status !== 429) {
    return new CommandError('internal_error', `The relay answered the file's transfer with HTTP ${response.status}.`);
  }
  const body: unknown = await response.json().catch(() => undefined);
  const message = v.is(ErrorBody, body)
    ? body.error.message
    : 'The relay, or a proxy before it, takes no file just now. Try again later.';
  return new CommandError('rate_limited', message);
}
