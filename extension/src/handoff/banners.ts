import { Stored } from '../storage/stored';
import { type Arrangement, CORNERS } from './placement';

interface TabBanner {
  /** The secret by which the worker knows the banner that it put in a tab from one that the page framed. */
  key: string;
  /** Kept here because each navigation loads the banner anew. */
  arrangement: Arrangement;
}

const banners = new Stored<Record<number, TabBanner>>('session', 'banners', {});

export function bannerKey(tabId: number): string {
  const banner = banners.value[tabId] ?? { key: crypto.randomUUID(), arrangement: { corner: CORNERS[0] } };
  if (!(tabId in banners.value)) banners.set({ ...banners.value, [tabId]: banner });
  return banner.key;
}

/** How the person has arranged the tab's banner, or nothing if `key` is not that banner's. */
export function arrangementOf(tabId: number, key: string): Arrangement | undefined {
  const banner = banners.value[tabId];
  return banner?.key === key ? banner.arrangement : undefined;
}

export function arrange(tabId: number, arrangement: Arrangement): void {
  banners.set({ ...banners.value, [tabId]: { key: bannerKey(tabId), arrangement } });
}

export function dropBanner(tabId: number): void {
  banners.update((all) => delete all[tabId]);
}
