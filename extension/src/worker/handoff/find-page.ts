import { webUrl } from '../../common/site';
import type { Page } from '../policy/pages';
import { handoffOfPage } from '../state/handoffs';
import { pageById, pagesOf } from '../state/pages';
import { currentUrl } from '../windows/page-summary';

interface PageQuery {
  agentId: string;
  identityId: string;
  pageId?: string;
  url?: string;
}

/**
 * Picks the agent's page for a handoff: the one named; else one at the URL, or without a URL the latest; else one that
 * the person held before. A page that is already handed over is used only if named.
 */
export async function findHandoffPage({ agentId, identityId, pageId, url }: PageQuery): Promise<Page | undefined> {
  const pages = pagesOf(agentId)
    .filter((page) => page.identityId === identityId && (page.id === pageId || !isHandedOver(page)))
    .sort((a, b) => b.usedAt - a.usedAt);
  const named = pages.find((page) => page.id === pageId);
  if (named || url === undefined) return named ?? pages[0];

  const matches = await Promise.all(pages.map((page) => isAt(page, url)));
  const found = pages.find((_, index) => matches[index]) ?? pages.find((page) => page.wasHeld && !page.shared);
  return pageById(found?.id);
}

function isHandedOver(page: Page): boolean {
  const handoff = handoffOfPage(page);
  return handoff !== undefined && !handoff.takenOver;
}

/** Whether the page is at the URL, or was redirected from it, such as to a sign-in page. */
export async function isAt(page: Page, url: string): Promise<boolean> {
  return [await currentUrl(page), ...page.urls].some((candidate) => isSameUrl(candidate, url));
}

export function isSameUrl(a: string | undefined, b: string | undefined): boolean {
  return webUrl(a ?? '')?.href === webUrl(b ?? '')?.href;
}
