// A content script cannot see a page's listeners. The debugger can, and passes them on as an event to each element.

import { markClickListeners } from '../../page/main-world/click-listeners';
import { HAS_LISTENER } from '../../protocol/page-events';
import { CDP } from './cdp';
import type { Tab } from './tab';

const CLICK_EVENTS = /^(click|dblclick|mousedown|mouseup|pointerdown|pointerup)$/;
/** Each element takes a command of its own. The rest are left for the next look. */
const MAX_BATCH_SIZE = 600;
/** Listing more than this takes longer than an action does. */
const MANY_LISTENERS = 1500;

/** What is known of the documents that one session of the debugger covers. */
interface ListenerScan {
  readonly documentId: string;
  readonly objectId: string;
  /** The nodes whose engines have been told. */
  readonly announced: Set<number>;
  listeners: number;
}

const scans = new WeakMap<Tab, Map<string | undefined, ListenerScan>>();

/** Tells the engines in a tab's top document and frames which of their elements listen for clicks. True if any was news. */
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
 * Tells the engines in a session's documents which of their elements listen for clicks. True if any was news.
 *
 * @param documentId changes whenever the session's documents do
 * @param isThorough whether to look again even if the page has very many listeners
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
    // The document has gone, or Chrome has let go of the tab. The look that follows finds out which.
    sessions.delete(sessionId);
    return false;
  }
}

/** Whether a top document has been surveyed before, so that most looks at it will find no new listener. */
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
