import { webUrl } from '../../common/site';
import type { Page } from '../policy/pages';
import { handoffOfPage } from '../state/handoffs';
import { pageById, pagesOf } from '../state/pages';
import { currentUrl } from '../windows/page-summary';

interface Wanted {
  agentId: string;
  identityId: string;
  pageId?: string;
  url?: string;
}

/**
 * The agent's page that a handoff should use: the one named; else one at the URL, or without a URL the
 * latest; else the window that the person came to last time. A page that an agent has handed over is used only if named.
 */
export async function findWindow({ agentId, identityId, pageId, url }: Wanted): Promise<Page | undefined> {
  const pages = pagesOf(agentId)
    .filter((page) => page.identityId === identityId && (page.id === pageId || !isHandedOver(page)))
    .sort((a, b) => b.usedAt - a.usedAt);
  const named = pages.find((page) => page.id === pageId);
  if (named || url === undefined) return named ?? pages[0];

  const there = await Promise.all(pages.map((page) => isAt(page, url)));
  const found = pages.find((_, index) => there[index]) ?? pages.find((page) => page.wasHeld && !page.shared);
  return pageById(found?.id);
}

function isHandedOver(page: Page): boolean {
  const handoff = handoffOfPage(page);
  return handoff !== undefined && !handoff.takenOver;
}

/** Whether the page is at the URL, or was sent on from there, to a sign-in for instance. */
export async function isAt(page: Page, url: string): Promise<boolean> {
  return [await currentUrl(page), ...page.urls].some((candidate) => isSameUrl(candidate, url));
}

export function isSameUrl(a: string | undefined, b: string | undefined): boolean {
  return webUrl(a ?? '')?.href === webUrl(b ?? '')?.href;
}
