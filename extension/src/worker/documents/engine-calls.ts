import { afterMicrotasks } from '../../common/microtasks';
import { callEngine } from '../../page/serialized/engine';

export const NO_ENGINE = 'no engine';

interface Batch {
  readonly requests: string[];
  refPrefix: string | null;
  readonly replies: Promise<string[] | undefined>;
}

/** By document id. */
const unsent = new Map<string, Batch>();

/** Sends a request to a document's engine. Requests that are made together share one trip, and keep their order. */
export async function sendToEngine(tabId: number, documentId: string, request: string, refPrefix: string | null) {
  const batch = unsent.get(documentId) ?? { requests: [], refPrefix, replies: sendSoon(tabId, documentId) };
  unsent.set(documentId, batch);
  batch.refPrefix ??= refPrefix;
  const index = batch.requests.push(request) - 1;
  return (await batch.replies)?.[index];
}

async function sendSoon(tabId: number, documentId: string): Promise<string[] | undefined> {
  await afterMicrotasks();
  const { requests = [], refPrefix = null } = unsent.get(documentId) ?? {};
  unsent.delete(documentId);
  const [answer] = await chrome.scripting.executeScript({
    target: { tabId, documentIds: [documentId] },
    injectImmediately: true,
    func: callEngine,
    args: [requests, refPrefix, NO_ENGINE],
  });
  return answer?.result;
}
