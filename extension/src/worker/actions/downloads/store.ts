// Caught files are kept in Cache Storage, which is on disk and outlives the worker.

const CACHE = 'downloads';
const ROOT = 'https://downloads.invalid';
const FILE_TTL_MS = 60 * 60 * 1000;
/** Stops a page that generates files endlessly from filling the disk. */
const MAX_FILES_PER_TAB = 20;

export interface DownloadInfo {
  readonly name: string;
  readonly mediaType: string;
  /** Where it came from. Handing it to the agent needs that site's grant. */
  readonly site: string;
  /** Why there is no file, if there is none. */
  readonly fault?: 'too_large' | 'interrupted';
}

interface Owner {
  readonly tabId: number;
  readonly pageId: string;
}

export async function storeDownload(
  { tabId, pageId }: Owner,
  downloadId: string,
  caught: DownloadInfo,
  file: Blob,
): Promise<void> {
  const cache = await caches.open(CACHE);
  const query = new URLSearchParams({ tab: String(tabId), at: String(Date.now()) });
  const headers = { caught: encodeURIComponent(JSON.stringify(caught)) };
  await cache.put(`${cacheKeyOf(pageId, downloadId)}?${query}`, new Response(file, { headers }));
  const ofTab = (await cache.keys()).filter((key) => paramOf(key, 'tab') === tabId);
  const surplus = new Set(ofTab.slice(0, -MAX_FILES_PER_TAB).map((key) => key.url));
  await discard((key) => surplus.has(key.url));
}

/** Finds a download only under the page that caught it. */
export async function findDownload(
  pageId: string,
  downloadId: string,
): Promise<(DownloadInfo & { file: Blob }) | undefined> {
  await discard(() => false);
  const response = await caches.match(cacheKeyOf(pageId, downloadId), { cacheName: CACHE, ignoreSearch: true });
  if (!response) return undefined;
  return { ...JSON.parse(decodeURIComponent(response.headers.get('caught') ?? '')), file: await response.blob() };
}

/** Deletes the unwanted entries and all expired ones. */
async function discard(isUnwanted: (key: Request) => boolean): Promise<void> {
  if (!(await caches.has(CACHE))) return;
  const cache = await caches.open(CACHE);
  const unwanted = (await cache.keys()).filter(
    (key) => isUnwanted(key) || paramOf(key, 'at') < Date.now() - FILE_TTL_MS,
  );
  await Promise.all(unwanted.map((key) => cache.delete(key)));
}

const cacheKeyOf = (pageId: string, downloadId: string) =>
  `${ROOT}/${encodeURIComponent(pageId)}/id-${encodeURIComponent(downloadId.toWellFormed())}`;

const paramOf = (key: Request, name: string) => Number(new URL(key.url).searchParams.get(name));

export function discardDownloadsOfTab(tabId: number): void {
  void discard((key) => paramOf(key, 'tab') === tabId);
}

export function discardAllDownloads(): void {
  void caches.delete(CACHE);
}
