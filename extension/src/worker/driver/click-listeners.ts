// A content script cannot see a page's listeners. The debugger can, and passes them on as an event to each element.

import { markClickListeners } from '../../page/main-world/click-listeners';
import { HAS_LISTENER } from '../../protocol/page-events';
import { CDP } from './cdp';
import type { Tab } from './tab';

const CLICK_EVENTS = /^(click|dblclick|mousedown|mouseup|pointerdown|pointerup)$/;
/** Each element needs its own CDP command. The rest are left for the next read. */
const MAX_BATCH_SIZE = 600;
/** Listing more than this takes longer than an action does. */
const MANY_LISTENERS = 1500;

/** What is known of the documents that one session of the debugger covers. */
interface ListenerScan {
  readonly documentsKey: string;
  readonly objectId: string;
  /** The nodes already reported to their engines. */
  readonly sentNodeIds: Set<number>;
  listenerCount: number;
}

const scans = new WeakMap<Tab, Map<string | undefined, ListenerScan>>();

/**
 * Reports the elements with click listeners to the engines in all of a tab's documents. True if any were new.
 * @param grantedFrameDocumentIds not a filter: if there are any, every frame session is scanned, with them as cache key
 */
export async function sendListenersToEngines(
  tab: Tab,
  topDocumentId: string,
  grantedFrameDocumentIds: string[],
  isThorough: boolean,
): Promise<boolean> {
  const sessions = grantedFrameDocumentIds.length > 0 ? [...tab[CDP].frameSessions] : [];
  const foundNew = await Promise.all([
    sendListenersInSession(tab, undefined, topDocumentId, isThorough),
    ...sessions.map((id) => sendListenersInSession(tab, id, grantedFrameDocumentIds.join(), isThorough)),
  ]);
  return foundNew.includes(true);
}

/**
 * Does the same for one debugger session.
 * @param documentsKey changes whenever the session's documents do
 * @param isThorough whether to rescan even if the page has very many listeners
 */
async function sendListenersInSession(
  tab: Tab,
  sessionId: string | undefined,
  documentsKey: string,
  isThorough: boolean,
): Promise<boolean> {
  const sessions = scans.get(tab) ?? new Map<string | undefined, ListenerScan>();
  scans.set(tab, sessions);
  try {
    const known = sessions.get(sessionId);
    const scan = known?.documentsKey === documentsKey ? known : await beginScan(tab, sessionId, documentsKey);
    sessions.set(sessionId, scan);
    const sentCountBefore = scan.sentNodeIds.size;
    if (isThorough || scan.listenerCount < MANY_LISTENERS) await sendNewListeners(tab, sessionId, scan);
    return scan.sentNodeIds.size > sentCountBefore;
  } catch {
    // The document is gone or the debugger was detached. The read that follows reports which.
    sessions.delete(sessionId);
    return false;
  }
}

/** Whether a top document was scanned before, in which case most reads find no new listener. */
export function wasScanned(tab: Tab, topDocumentId: string): boolean {
  return scans.get(tab)?.get(undefined)?.documentsKey === topDocumentId;
}

async function beginScan(tab: Tab, sessionId: string | undefined, documentsKey: string): Promise<ListenerScan> {
  const { result } = await tab[CDP].send('Runtime.evaluate', { expression: 'document' }, sessionId);
  return { documentsKey, objectId: result.objectId ?? '', sentNodeIds: new Set(), listenerCount: 0 };
}

async function sendNewListeners(tab: Tab, sessionId: string | undefined, scan: ListenerScan): Promise<void> {
  const subtree = { objectId: scan.objectId, depth: -1, pierce: true };
  const { listeners } = await tab[CDP].send('DOMDebugger.getEventListeners', subtree, sessionId);
  scan.listenerCount = listeners.length;
  const nodes = new Set(listeners.flatMap((each) => (CLICK_EVENTS.test(each.type) && each.backendNodeId) || []));
  const unsentNodeIds = [...nodes.difference(scan.sentNodeIds)].slice(0, MAX_BATCH_SIZE);
  if (unsentNodeIds.length === 0) return;

  const objectGroup = crypto.randomUUID();
  const resolved = await Promise.allSettled(
    unsentNodeIds.map(async (backendNodeId) => {
      const { object } = await tab[CDP].send('DOM.resolveNode', { backendNodeId, objectGroup }, sessionId);
      return { backendNodeId, objectId: object.objectId ?? '' };
    }),
  );
  const found = resolved.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  // One call takes only the objects of one frame, whose ids differ in their last number alone.
  const frames = Map.groupBy(found, ({ objectId }) => objectId.replace(/\d+$/, ''));
  await Promise.allSettled(
    [...frames.values()].map(async (elements) => {
      const call = {
        objectId: elements[0]?.objectId,
        functionDeclaration: String(markClickListeners),
        arguments: [{ value: HAS_LISTENER }, ...elements.map(({ objectId }) => ({ objectId }))],
        returnByValue: true,
      };
      const { result } = await tab[CDP].send('Runtime.callFunctionOn', call, sessionId);
      if (result.value === true) for (const { backendNodeId } of elements) scan.sentNodeIds.add(backendNodeId);
    }),
  );
  tab[CDP].send('Runtime.releaseObjectGroup', { objectGroup }, sessionId).catch(() => {});
}
