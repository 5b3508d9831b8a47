import { CommandError } from '../protocol/failure';
import { pairing } from './pairing';

export async function receiveFile(source: string, signal: AbortSignal): Promise<Blob> {
  return (await transfer(source, { signal })).blob();
}

export async function sendFile(sink: string, file: Blob, signal: AbortSignal): Promise<void> {
  await transfer(sink, { method: 'PUT', body: file, signal });
}

/** Requests a path of the paired relay and nothing else, without the person's cookies. */
async function transfer(path: string, request: RequestInit): Promise<Response> {
  if (!path.startsWith('/')) throw new CommandError('invalid_argument', 'The relay named no path of its own.');
  const url = `${pairing.value?.relayUrl}${path}`;
  const response = await fetch(url, { ...request, credentials: 'omit', redirect: 'error', cache: 'no-store' });
  if (response.ok) return response;
  throw response.status === 413
    ? new CommandError('too_large', 'The relay, or a proxy before it, refused the file as too large.')
    : new CommandError('internal_error', `The relay answered the file's transfer with HTTP ${response.status}.`);
}
