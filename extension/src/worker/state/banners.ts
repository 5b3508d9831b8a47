import { type Arrangement, CORNERS } from '../../protocol/banner-placement';
import type { Interruption } from '../../protocol/screens';
import { notifyChanged } from './changes';
import { Stored } from './stored';

interface TabBanner {
  /** A secret that distinguishes the banner that the worker injected from one that the web page framed itself. */
  key: string;
  /** Kept here because each navigation reloads the banner. */
  arrangement: Arrangement;
  /** Shown until the person dismisses it or leaves the document. */
  interruption?: Interruption;
}

/** Each navigation disconnects the banner for a moment, which should not flash the badge. */
const RECONNECT_DELAY_MS = 1_000;

const banners = new Stored<Record<number, TabBanner>>('session', 'banners', {});
const connections = new Set<{ tabId: number }>();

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
  updateBanner(tabId, { arrangement });
}

export function interruptionAt(tabId: number): Interruption | undefined {
  return banners.value[tabId]?.interruption;
}

export function setInterruption(tabId: number, interruption: Interruption | undefined): void {
  if (interruptionAt(tabId) !== interruption) updateBanner(tabId, { interruption });
}

/** Whether the tab's banner runs. None does on Chrome's own pages, or under a sandbox that forbids scripts. */
export function isBannerRunning(tabId: number): boolean {
  return [...connections].some((connection) => connection.tabId === tabId);
}

/** Records that the tab's banner runs, and returns what to call when it stops. */
export function markBannerRunning(tabId: number): () => void {
  const connection = { tabId };
  connections.add(connection);
  notifyChanged();
  return () => setTimeout(() => connections.delete(connection) && notifyChanged(), RECONNECT_DELAY_MS);
}

function updateBanner(tabId: number, changes: Partial<TabBanner>): void {
  bannerKey(tabId);
  banners.update((all) => Object.assign(all[tabId] ?? {}, changes));
}

export function dropBanner(tabId: number): void {
  banners.update((all) => delete all[tabId]);
}
