import { closeWithoutAsking } from '../driver/close';
import { detach } from '../driver/debugger';
import type { Page } from '../policy/pages';
import { removePageFromGrants } from '../state/grants';
import { dropCompanions } from '../state/holds';
import { removePage } from '../state/pages';
import { leaveSharedGroup } from './shared-group';

/** Removes the page from the worker's state, without touching its tab. */
export function forgetPage(page: Page): void {
  removePage(page);
  removePageFromGrants(page.id);
  dropCompanions(page);
}

/** Leaves the tab to the person. */
export async function releasePage(page: Page): Promise<void> {
  forgetPage(page);
  await detach(page.tabId);
  // The tab may have closed, or be in the middle of a drag.
  if (page.sharedGroup) return leaveSharedGroup(page.tabId, page.sharedGroup).catch(() => undefined);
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
export async function closeOrReleasePage(page: Page): Promise<void> {
  return page.wasHeld ? releasePage(page) : closePage(page);
}
