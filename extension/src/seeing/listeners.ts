import { bounded } from '../documents/bounded';
import { refPrefixIn } from '../documents/engines';
import { grantedOf } from '../documents/frames';
import type { Visit } from '../policy/visit';
import { attachedTab } from '../tabs/debugger';
import { announceListeners } from '../tabs/listeners';
import type { Scope } from './scope';

/** A frame that is frozen must not hold up the look at its page. */
const PATIENCE_MS = 1500;

/** Lets a page's engines know which elements listen for clicks, so that the outline gives those refs. */
export async function revealListeners(visit: Visit, { top, frames }: Scope, isThorough: boolean): Promise<void> {
  const tab = attachedTab(visit.tabId);
  if (!tab) return;
  if (!refPrefixIn(top.documentId)) await top.call('heading');
  const framed = grantedOf(frames).map(({ documentId }) => documentId);
  const surveys = [
    announceListeners(tab, undefined, top.documentId, isThorough),
    ...(framed.length > 0 ? [...tab.frameSessions] : []).map((id) =>
      announceListeners(tab, id, framed.join(), isThorough),
    ),
  ];
  await bounded(visit, PATIENCE_MS, Promise.all(surveys)).catch(() => visit.signal.throwIfAborted());
}
