import { openPipe, type Pipe } from '../../common/devices/pipe';
import { PING_INTERVAL_MS } from '../../protocol/device-messages';
import { EXTENSION_PIPE_PATH } from '../../protocol/rules';
import { pairing } from '../state/pairing';
import { serveSession } from './connection';
import { acceptDevice } from './handshake';

/** Long enough for a person who makes their first passkey. */
const HANDSHAKE_TIMEOUT_MS = 5 * 60_000;
/**
 * Anyone with a link can start a handshake. The oldest is dropped, so that unanswered ones leave room for the person's.
 */
const MAX_HANDSHAKES = 8;

const handshakes = new Set<AbortController>();

/** Connects to a device that waits at the relay, and serves it until either end closes the pipe. */
export async function serveDevice(ticket: string): Promise<void> {
  if (!pairing.value) return;
  const stop = new AbortController();
  const url = `${pairing.value.relayUrl}${EXTENSION_PIPE_PATH}${encodeURIComponent(ticket)}`;
  const pipe = await openPipe(url, stop.signal);
  try {
    // A stranger's malformed or forged message is no fault of the extension's, and is not logged.
    const accepted = await duringHandshake(pipe, stop, () => acceptDevice(pipe)).catch(() => undefined);
    if (accepted) await serveSession(accepted);
  } finally {
    pipe.close();
  }
}

async function duringHandshake<T>(pipe: Pipe, stop: AbortController, work: () => Promise<T>): Promise<T> {
  handshakes.add(stop);
  for (const oldest of [...handshakes].slice(0, -MAX_HANDSHAKES)) oldest.abort();
  const deadline = setTimeout(() => stop.abort(), HANDSHAKE_TIMEOUT_MS);
  const keepAlive = setInterval(() => pipe.send(new Uint8Array()), PING_INTERVAL_MS);
  try {
    return await work();
  } finally {
    handshakes.delete(stop);
    clearTimeout(deadline);
    clearInterval(keepAlive);
  }
}
