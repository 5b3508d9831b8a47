// Recognises an uploaded file as one that an earlier action saved, extracted or downloaded, by its content.

import { toBase64 } from '../../common/base64';
import type { PageAccess } from '../documents/page-access';

/** Hashing a larger file would delay the reply. */
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_FILES = 100;

/** The time of the journal entry that made each file, by digest. If the worker restarts, a file becomes a parameter. */
const origins = new Map<string, number>();

/** Observes a call's transfers. The returned function gives the digest of the last file that it sent or received. */
export function watchTransfers(access: PageAccess): () => Promise<string | undefined> {
  const { sendFile, receiveFile } = access;
  let last: Blob | undefined;
  access.sendFile = (sink, file) => {
    last = file;
    return sendFile(sink, file);
  };
  access.receiveFile = async (source) => {
    last = await receiveFile(source);
    return last;
  };
  return async () => {
    if (!last || last.size > MAX_BYTES) return undefined;
    return toBase64(new Blob([await crypto.subtle.digest('SHA-256', await last.arrayBuffer())]));
  };
}

export function setOrigin(digest: string | undefined, at: number | undefined): void {
  if (digest === undefined || at === undefined) return;
  origins.delete(digest);
  origins.set(digest, at);
  for (const oldest of origins
    .keys()
    .take(Math.max(origins.size - MAX_FILES, 0))
    .toArray())
    origins.delete(oldest);
}

export function originOf(digest: string | undefined): number | undefined {
  return digest === undefined ? undefined : origins.get(digest);
}
