import { OncePerDocument } from './once-per-document';

const MAX_DOCUMENTS = 500;

/**
 * The ref prefix of each document known to have the engine. This is only a cache: a document that is missing here is
 * injected again, and keeps its existing engine and prefix.
 */
const prefixes = new Map<string, string>();

/** The injections into documents that have not answered a call yet. */
export const engineInjections = new OncePerDocument();

export function refPrefixIn(documentId: string): string | undefined {
  return prefixes.get(documentId);
}

export function recordRefPrefix(documentId: string, refPrefix: string): void {
  engineInjections.forget(documentId);
  prefixes.delete(documentId);
  prefixes.set(documentId, refPrefix);
  const [oldest] = prefixes.keys();
  if (oldest && prefixes.size > MAX_DOCUMENTS) prefixes.delete(oldest);
}
