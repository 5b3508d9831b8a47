const MAX_DOCUMENTS = 500;

/**
 * The ref prefix of each document known to have the engine. This is only a cache: a document that is missing here is
 * injected again, and keeps its existing engine and prefix.
 */
const prefixes = new Map<string, string>();

/** The injections into documents that have not answered a call yet. */
const injections = new Map<string, Promise<unknown>>();

export function injectOnce(documentId: string, inject: () => Promise<unknown>): Promise<unknown> {
  if (injections.size >= MAX_DOCUMENTS) injections.clear();
  const injection = injections.get(documentId) ?? inject();
  injections.set(documentId, injection);
  injection.catch(() => injections.delete(documentId));
  return injection;
}

export function refPrefixIn(documentId: string): string | undefined {
  return prefixes.get(documentId);
}

export function recordRefPrefix(documentId: string, refPrefix: string): void {
  injections.delete(documentId);
  prefixes.delete(documentId);
  prefixes.set(documentId, refPrefix);
  const [oldest] = prefixes.keys();
  if (oldest && prefixes.size > MAX_DOCUMENTS) prefixes.delete(oldest);
}
