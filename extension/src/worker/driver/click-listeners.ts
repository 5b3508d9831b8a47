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
  readonly documentId: string;
  readonly objectId: string;
  /** The nodes already reported to their engines. */
  readonly announced: Set<number>;
  listeners: number;
}

const scans = new WeakMap<Tab, Map<string | undefined, ListenerScan>>();

/** Reports the elements with click listeners to the engines in all of a tab's documents. True if any were new. */
export async function announceListeners(
  tab: Tab,
  topId: string,
  framedIds: string[],
  isThorough: boolean,
): Promise<boolean> {
  const sessions = framedIds.length > 0 ? [...tab[CDP].frameSessions] : [];
  const foundNew = await Promise.all([
    announceInSession(tab, undefined, topId, isThorough),
    ...sessions.map((id) => announceInSession(tab, id, framedIds.join(), isThorough)),
  ]);
  return foundNew.includes(true);
}

/**
 * Does the same for one debugger session.
 * @param documentId changes whenever the session's documents do
 * @param isThorough whether to rescan even if the page has very many listeners
 */
async function announceInSession(
  tab: Tab,
  sessionId: string | undefined,
  documentId: string,
  isThorough: boolean,
): Promise<boolean> {
  const sessions = scans.get(tab) ?? new Map<string | undefined, ListenerScan>();
  scans.set(tab, sessions);
  try {
    const known = sessions.get(sessionId);
    const scan = known?.documentId === documentId ? known : await beginScan(tab, sessionId, documentId);
    sessions.set(sessionId, scan);
    const announced = scan.announced.size;
    if (isThorough || scan.listeners < MANY_LISTENERS) await announceNew(tab, sessionId, scan);
    return scan.announced.size > announced;
  } catch {
    // The document is gone or the debugger was detached. The read that follows reports which.
    sessions.delete(sessionId);
    return false;
  }
}

/** Whether a top document was scanned before, in which case most reads find no new listener. */
export function wasScanned(tab: Tab, documentId: string): boolean {
  return scans.get(tab)?.get(undefined)?.documentId === documentId;
}

async function beginScan(tab: Tab, sessionId: string | undefined, documentId: string): Promise<ListenerScan> {
  const { result } = await tab[CDP].send('Runtime.evaluate', { expression: 'document' }, sessionId);
  return { documentId, objectId: result.objectId ?? '', announced: new Set(), listeners: 0 };
}

async function announceNew(tab: Tab, sessionId: string | undefined, scan: ListenerScan): Promise<void> {
  const subtree = { objectId: scan.objectId, depth: -1, pierce: true };
  const { listeners } = await tab[CDP].send('DOMDebugger.getEventListeners', subtree, sessionId);
  scan.listeners = listeners.length;
  const nodes = new Set(listeners.flatMap((each) => (CLICK_EVENTS.test(each.type) && each.backendNodeId) || []));
  const unannounced = [...nodes.difference(scan.announced)].slice(0, MAX_BATCH_SIZE);
  if (unannounced.length === 0) return;

  const objectGroup = crypto.randomUUID();
  const resolved = await Promise.allSettled(
    unannounced.map(async (backendNodeId) => {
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
      if (result.value === true) for (const { backendNodeId } of elements) scan.announced.add(backendNodeId);
    }),
  );
  tab[CDP].send('Runtime.releaseObjectGroup', { objectGroup }, sessionId).catch(() => {});
}
