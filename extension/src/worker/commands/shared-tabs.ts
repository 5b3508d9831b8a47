// Ends the sharing of a tab that leaves its tab group, or leaves its site without the agent causing that.

import { siteCovers, siteOf } from '../../common/site';
import { takeBack } from '../handoff/endings';
import type { Page } from '../policy/pages';
import { type NavigationCause, sharingAfterNavigation } from '../policy/sharing';
import { notifyChanged, waitUntil } from '../state/changes';
import { handedOverPageAt } from '../state/holds';
import { allPages, markLeftSite, pageById, pageOfTab, updatePage } from '../state/pages';
import { identityCovers } from '../state/workspace';
import { releasePage } from '../windows/end-page';
import { runningCalls } from './running';

interface Navigation {
  tabId: number;
  frameId: number;
  url: string;
}

/** What the agent was doing when a page's pending navigation began. No entry means that the person navigated. */
const causes = new WeakMap<Page, NavigationCause>();

/** The pages that the person is taking to another site. */
const leavingSite = new WeakSet<Page>();
const LEAVE_TIMEOUT_MS = 1_000;

/** Chrome puts a new tab in its opener's group, where it would look shared too. */
export async function keepOutOfSharedGroup({ id, groupId }: chrome.tabs.Tab): Promise<void> {
  if (id === undefined || !allPages().some(({ sharedGroup }) => sharedGroup?.groupId === groupId)) return;
  await chrome.tabs.ungroup(id).catch(() => undefined);
}

/** Stops sharing a tab that the person pins or takes out of its group, since the tab no longer looks shared. */
export async function endSharingIfUnmarked(tabId: number, change: { groupId?: number }): Promise<void> {
  const page = pageOfTab(tabId);
  if (change.groupId === undefined || !page?.sharedGroup) return;
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (tab && tab.groupId !== page.sharedGroup.groupId && pageOfTab(tabId) === page) await takeBack(page);
}

export function onSharedTabNavigating({ tabId, frameId, url }: Navigation): void {
  const page = pageOfTab(tabId);
  if (frameId !== 0 || !page?.shared) return;
  const calls = runningCalls().filter(({ scope }) => scope.pageId === page.id);
  // A handoff sends its page to the agent's URL outside any call.
  if (calls.some(({ navigates }) => navigates) || page.urls.includes(url)) causes.set(page, 'navigate');
  else if (calls.some(({ inputSent }) => inputSent)) causes.set(page, 'input');
  else causes.delete(page);
  if (!causes.has(page) && !siteCovers(page.sharedSite ?? '', url)) leavingSite.add(page);
}

/** A call can see the new document before Chrome reports it. Waiting lets the sharing end before the call answers. */
export async function awaitSiteChange(pageId: string | undefined): Promise<void> {
  const page = pageById(pageId);
  if (page) await waitUntil(() => !leavingSite.has(page), LEAVE_TIMEOUT_MS);
}

export async function onSharedTabNavigated(
  navigation: Navigation & { transitionType?: string; transitionQualifiers?: string[]; error?: string },
): Promise<void> {
  const { tabId, frameId, url, error, transitionType = '', transitionQualifiers = [] } = navigation;
  const page = pageOfTab(tabId);
  if (page && frameId === 0 && leavingSite.delete(page)) notifyChanged();
  // An aborted navigation, such as a download, leaves the document in place. Any other error replaces it.
  if (frameId !== 0 || !page?.shared || error === 'net::ERR_ABORTED') return;
  const cause = causes.get(page);
  causes.delete(page);
  const sharing = sharingAfterNavigation({
    isWithPerson: handedOverPageAt(tabId) !== undefined,
    identityCoversUrl: identityCovers(page.identityId, url),
    isOnSharedSite: siteCovers(page.sharedSite ?? '', url),
    cause,
    transitionType,
    transitionQualifiers,
  });
  if (sharing === 'moves_to_new_site') updatePage(page, { sharedSite: siteOf(url) });
  if (sharing === 'ends') {
    markLeftSite(page);
    await releasePage(page);
  }
}
