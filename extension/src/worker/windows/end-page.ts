import { closeWithoutAsking } from '../driver/close';
import { detach } from '../driver/debugger';
import type { Page } from '../policy/pages';
import { notePageGone } from '../state/grants';
import { dropCompanions } from '../state/holds';
import { removePage } from '../state/pages';
import { removeMark } from './shared-group';

/** The page is no page any more, whatever has become of its tab. */
export function forgetPage(page: Page): void {
  removePage(page);
  notePageGone(page.id);
  dropCompanions(page);
}

/** Leaves the tab to the person. */
export async function releasePage(page: Page): Promise<void> {
  forgetPage(page);
  await detach(page.tabId);
  // The tab may have closed, or be in the middle of a drag.
  if (page.sharedMark) return removeMark(page.tabId, page.sharedMark).catch(() => undefined);
  await Promise.allSettled([
    chrome.tabs.ungroup(page.tabId),
    chrome.tabs.update(page.tabId, { autoDiscardable: true }),
  ]);
}

/** Closes a page at its agent's request. A tab that the person shared is only released. */
export async function closePage(page: Page): Promise<void> {
  if (page.shared) return releasePage(page);
  forgetPage(page);
  await closeWithoutAsking(page.tabId);
}

/** Gets rid of a page that nobody needs, without closing a tab that the person has held. */
export async function retirePage(page: Page): Promise<void> {
  return page.wasHeld ? releasePage(page) : closePage(page);
}
