import { boundedWait } from '../documents/bounded-wait';
import { refPrefixIn } from '../documents/engines';
import { grantedDocuments } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import { sendListenersToEngines, wasScanned } from '../driver/click-listeners';
import { attachedTab } from '../driver/debugger';
import type { Tab } from '../driver/tab';
import type { Scope } from './scope';

/** A frozen frame must not delay reading its page. */
const SCAN_TIMEOUT_MS = 1500;

/**
 * Runs `read` after telling the engines which elements have click listeners, so that those get refs. On a page that was
 * scanned before, `read` runs in parallel with the scan and is repeated if the scan finds new listeners.
 */
export async function withListeners<T>(access: PageAccess, scope: Scope, isThorough: boolean, read: () => Promise<T>) {
  const tab = attachedTab(access.tabId);
  if (!tab) return read();
  const { top } = scope;
  if (!refPrefixIn(top.documentId)) await top.call('urlAndTitle');
  const readsAtOnce = !isThorough && wasScanned(tab, top.documentId);
  const [foundNew, early] = await Promise.all([
    scanListeners(access, tab, scope, isThorough),
    readsAtOnce ? read() : undefined,
  ]);
  return early && !foundNew ? early : read();
}

async function scanListeners(
  access: PageAccess,
  tab: Tab,
  { top, frames }: Scope,
  isThorough: boolean,
): Promise<boolean> {
  const framed = grantedDocuments(frames).map(({ documentId }) => documentId);
  const scan = sendListenersToEngines(tab, top.documentId, framed, isThorough);
  const foundNew = await boundedWait(access, SCAN_TIMEOUT_MS, scan).catch(() => access.signal.throwIfAborted());
  return foundNew === true;
}
