import { fromBase64 } from '../../common/base64';
import { MAX_FILE_BYTES } from '../../protocol/wire';
import { CDP } from './cdp';
import type { Tab } from './tab';

const CHUNK_BYTES = 2 * 1024 * 1024;

/** Reads and closes one of the debugger's streams. Stops a little beyond the largest size that a file may have. */
export async function readStream(tab: Tab, handle: string, sessionId?: string): Promise<Blob> {
  let body = new Blob();
  try {
    while (body.size <= MAX_FILE_BYTES) {
      const { data, base64Encoded, eof } = await tab[CDP].send('IO.read', { handle, size: CHUNK_BYTES }, sessionId);
      body = new Blob([body, base64Encoded ? fromBase64(data) : data]);
      if (eof) break;
    }
    return body;
  } finally {
    tab[CDP].send('IO.close', { handle }, sessionId).catch(() => {});
  }
}
