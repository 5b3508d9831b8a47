import { webUrl } from '../../common/site';
import { isGranted, permissions } from '../state/grants';
import { isHeld } from '../state/holds';
import type { Page } from '../state/pages';
import { agentById, identityById, identityCovers, identityOrigin } from '../state/workspace';

/** Whether the page's agent may, at this moment, use it at this URL. */
export function mayUse(page: Page, url: string): boolean {
  const allowed = agentById(page.agentId)?.mayEdit === true && identityById(page.identityId)?.active === true;
  const free = !permissions.value.paused && !isHeld(page);
  return allowed && free && identityCovers(page.identityId, url) && isGranted(page.agentId, url);
}

/** A page's URL and title, as far as its agent may know them. Of a held page it learns nothing at all. */
export async function glanceAt(page: Page): Promise<{ url: string; title: string }> {
  const tab = await chrome.tabs.get(page.tabId).catch(() => undefined);
  const url = tab?.url || tab?.pendingUrl || '';
  if (isHeld(page)) return { url: identityOrigin(page.identityId), title: '' };
  if (mayUse(page, url)) return { url, title: tab?.title ?? '' };
  return { url: webUrl(url)?.origin ?? 'about:blank', title: '' };
}

export async function currentUrl(page: Page): Promise<string> {
  return (await chrome.tabs.get(page.tabId).catch(() => undefined))?.url ?? '';
}
