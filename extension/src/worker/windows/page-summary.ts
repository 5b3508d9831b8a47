import type { PageSummary } from '../policy/guard';
import type { Page } from '../policy/pages';
import { visibleSummary } from '../state/guard';

/** A page's URL and title, as far as its agent may know them. */
export async function summaryOf(page: Page): Promise<PageSummary> {
  const tab = await chrome.tabs.get(page.tabId).catch(() => undefined);
  return visibleSummary(page, { url: tab?.url || tab?.pendingUrl || '', title: tab?.title ?? '' });
}

export async function currentUrl(page: Page): Promise<string> {
  return (await chrome.tabs.get(page.tabId).catch(() => undefined))?.url ?? '';
}
