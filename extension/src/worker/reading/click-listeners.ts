import { bounded } from '../documents/bounded-wait';
import { refPrefixIn } from '../documents/engines';
import { grantedOf } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import { announceListeners, wasSurveyed } from '../driver/click-listeners';
import { attachedTab } from '../driver/debugger';
import type { Tab } from '../driver/tab';
import type { Scope } from './scope';

/** A frame that is frozen must not hold up the look at its page. */
const PATIENCE_MS = 1500;

/**
 * Looks at a page whose engines know which elements listen for clicks, so that those get refs. On a page that has
 * been seen before, the look does not wait for the listeners, and is repeated if there were new ones.
 */
export async function withListeners<T>(access: PageAccess, scope: Scope, isThorough: boolean, look: () => Promise<T>) {
  const tab = attachedTab(access.tabId);
  if (!tab) return look();
  const { top } = scope;
  if (!refPrefixIn(top.documentId)) await top.call('urlAndTitle');
  const looksAtOnce = !isThorough && wasSurveyed(tab, top.documentId);
  const [hasNews, early] = await Promise.all([
    survey(access, tab, scope, isThorough),
    looksAtOnce ? look() : undefined,
  ]);
  return early && !hasNews ? early : look();
}

async function survey(access: PageAccess, tab: Tab, { top, frames }: Scope, isThorough: boolean): Promise<boolean> {
  const framed = grantedOf(frames).map(({ documentId }) => documentId);
  const surveys = announceListeners(tab, top.documentId, framed, isThorough);
  const news = await bounded(access, PATIENCE_MS, surveys).catch(() => access.signal.throwIfAborted());
  return news === true;
}
