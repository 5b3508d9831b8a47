import { CDP } from './cdp';
import type { Tab } from './tab';

/** Resolves once the response has come or the navigation has failed. */
export function goToUrl(tab: Tab, url: string): Promise<{ errorText?: string }> {
  return tab[CDP].send('Page.navigate', { url });
}

interface History {
  currentIndex: number;
  entries: { id: number; url: string; transitionType: string }[];
}

export function historyOf(tab: Tab): Promise<History> {
  return tab[CDP].send('Page.getNavigationHistory');
}

export function goToHistoryEntry(tab: Tab, entryId: number): Promise<unknown> {
  return tab[CDP].send('Page.navigateToHistoryEntry', { entryId });
}

/** Does nothing on a tab's first page, or if only the blank page that Baton opened it with comes before. */
export async function goBack(tab: Tab): Promise<void> {
  const { currentIndex, entries } = await historyOf(tab);
  const entry = entries.slice(0, currentIndex).findLast(({ url }) => url !== 'about:blank');
  if (entry) await goToHistoryEntry(tab, entry.id);
}

export function reload(tab: Tab): Promise<unknown> {
  return tab[CDP].send('Page.reload');
}

/** Asks for a URL again by GET, in place of the present history entry. The page's own leave prompt applies. */
export function replaceDocument(tab: Tab, url: string): Promise<unknown> {
  // With its fragment, the same URL would only scroll.
  return tab[CDP].send('Runtime.evaluate', { expression: `location.replace(${JSON.stringify(url.split('#')[0])})` });
}

export function stopLoading(tab: Tab): Promise<unknown> {
  return tab[CDP].send('Page.stopLoading');
}
