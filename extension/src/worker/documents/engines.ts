const MAX_DOCUMENTS = 500;

/**
 * The documents in which this worker has met the engine, each with the prefix of its refs. It only saves
 * round trips: a document that is missing here gets the engine again, which keeps the one that it has.
 */
const prefixes = new Map<string, string>();

export function refPrefixIn(documentId: string): string | undefined {
  return prefixes.get(documentId);
}

export function noteEngine(documentId: string, refPrefix: string): void {
  prefixes.delete(documentId);
  prefixes.set(documentId, refPrefix);
  const [oldest] = prefixes.keys();
  if (oldest && prefixes.size > MAX_DOCUMENTS) prefixes.delete(oldest);
}
