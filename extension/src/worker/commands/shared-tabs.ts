// A shared tab is the agent's only while it stays on its site, or goes where the agent itself takes it.

import { siteCovers, siteOf } from '../../common/site';
import { takeBack } from '../handoff/endings';
import type { Page } from '../policy/pages';
import { changed, until } from '../state/changes';
import { personsPageAt } from '../state/holds';
import { allPages, noteLeftSite, pageById, pageOfTab, updatePage } from '../state/pages';
import { identityCovers } from '../state/workspace';
import { releasePage } from '../windows/end-page';
import { runningCalls } from './running';

interface Navigation {
  tabId: number;
  frameId: number;
  url: string;
}

/** Chrome's transition types for the address bar and bookmarks. `Page.navigate` also counts as `typed`. */
const FROM_THE_BROWSER = ['typed', 'generated', 'keyword', 'auto_bookmark'];

/** What the agent was doing as each page's pending navigation began. With no entry, it is the person's. */
const causes = new WeakMap<Page, 'navigate' | 'input'>();

/** The pages that the person is taking to another site. */
const departing = new WeakSet<Page>();
const DEPARTURE_MS = 1_000;

/** Chrome puts a new tab in its opener's group, where it would look shared too. */
export async function keepOutOfSharedGroup({ id, groupId }: chrome.tabs.Tab): Promise<void> {
  if (id === undefined || !allPages().some(({ sharedMark }) => sharedMark?.groupId === groupId)) return;
  await chrome.tabs.ungroup(id).catch(() => undefined);
}

/** A tab that the person pins, or takes out of its group, no longer looks shared, and so is not. */
export async function endSharingIfUnmarked(tabId: number, change: { groupId?: number }): Promise<void> {
  const page = pageOfTab(tabId);
  if (change.groupId === undefined || !page?.sharedMark) return;
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (tab && tab.groupId !== page.sharedMark.groupId && pageOfTab(tabId) === page) await takeBack(page);
}

export function onSharedTabLeaving({ tabId, frameId, url }: Navigation): void {
  const page = pageOfTab(tabId);
  if (frameId !== 0 || !page?.shared) return;
  const calls = runningCalls().filter(({ claim }) => claim.pageId === page.id);
  // A handoff sends its page to the agent's URL outside any call.
  if (calls.some(({ navigates }) => navigates) || page.urls.includes(url)) causes.set(page, 'navigate');
  else if (calls.some(({ inputSent }) => inputSent)) causes.set(page, 'input');
  else causes.delete(page);
  if (!causes.has(page) && !siteCovers(page.sharedSite ?? '', url)) departing.add(page);
}

/** A call can notice the new document before Chrome reports it. This lets the end of the sharing come first. */
export async function awaitDeparture(pageId: string | undefined): Promise<void> {
  const page = pageById(pageId);
  if (page) await until(() => !departing.has(page), DEPARTURE_MS);
}

export async function onSharedTabArrived(
  arrival: Navigation & { transitionType?: string; transitionQualifiers?: string[]; error?: string },
): Promise<void> {
  const { tabId, frameId, url, error, transitionType = '', transitionQualifiers = [] } = arrival;
  const page = pageOfTab(tabId);
  if (page && frameId === 0 && departing.delete(page)) changed();
  // An aborted navigation, such as a download, leaves the document in place. Any other error replaces it.
  if (frameId !== 0 || !page?.shared || error === 'net::ERR_ABORTED') return;
  const cause = causes.get(page);
  causes.delete(page);
  const isCovered = identityCovers(page.identityId, url);
  if (personsPageAt(tabId) || (isCovered && siteCovers(page.sharedSite ?? '', url))) return;

  const isTyped = FROM_THE_BROWSER.includes(transitionType) && !transitionQualifiers.includes('forward_back');
  if (cause === 'navigate' || (cause === 'input' && !isTyped)) {
    if (isCovered) updatePage(page, { sharedSite: siteOf(url) });
    return;
  }
  noteLeftSite(page);
  await releasePage(page);
}
