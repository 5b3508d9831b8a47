import { Stored } from '../storage/stored';

const keys = new Stored<Record<number, string>>('session', 'banner-keys', {});

/** The secret by which the worker knows the banner that it put in a tab from one that the page framed. */
export function bannerKey(tabId: number): string {
  const key = keys.value[tabId] ?? crypto.randomUUID();
  if (!isBannerKey(key, tabId)) keys.set({ ...keys.value, [tabId]: key });
  return key;
}

export function isBannerKey(key: string, tabId: number): boolean {
  return keys.value[tabId] === key;
}

export function dropBannerKey(tabId: number): void {
  if (tabId in keys.value) keys.update((all) => delete all[tabId]);
}
