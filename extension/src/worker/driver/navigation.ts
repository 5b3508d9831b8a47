import { CDP } from './cdp';
import type { Tab } from './tab';

/** Resolves once the response has come or the navigation has failed. */
export function goToUrl(tab: Tab, url: string): Promise<{ errorText?: string }> {
  return tab[CDP].send('Page.navigate', { url });
}

export function historyOf(tab: Tab): Promise<{ currentIndex: number; entries: { id: number; url: string }[] }> {
  return tab[CDP].send('Page.getNavigationHistory');
}

export function goToHistoryEntry(tab: Tab, entryId: number): Promise<unknown> {
  return tab[CDP].send('Page.navigateToHistoryEntry', { entryId });
}

export function reload(tab: Tab): Promise<unknown> {
  return tab[CDP].send('Page.reload');
}

export function stopLoading(tab: Tab): Promise<unknown> {
  return tab[CDP].send('Page.stopLoading');
}
