// Caught files are kept in Cache Storage, which is on disk and outlives the worker.

const CACHE = 'downloads';
const ROOT = 'https://downloads.invalid';
const KEPT_MS = 60 * 60 * 1000;
/** The most that one page keeps, so that a page that offers files for ever cannot fill the disk. */
const KEPT_FILES = 20;

export interface Caught {
  readonly name: string;
  readonly mediaType: string;
  /** Where it came from. Handing it to the agent needs that site's grant. */
  readonly site: string;
  /** Why there is no file, if there is none. */
  readonly fault?: 'too_large' | 'interrupted';
}

interface Place {
  readonly tabId: number;
  readonly pageId: string;
}

export async function storeDownload(
  { tabId, pageId }: Place,
  downloadId: string,
  caught: Caught,
  file: Blob,
): Promise<void> {
  const cache = await caches.open(CACHE);
  const query = new URLSearchParams({ tab: String(tabId), at: String(Date.now()) });
  const headers = { caught: encodeURIComponent(JSON.stringify(caught)) };
  await cache.put(`${addressOf(pageId, downloadId)}?${query}`, new Response(file, { headers }));
  const ofTab = (await cache.keys()).filter((key) => paramOf(key, 'tab') === tabId);
  const surplus = new Set(ofTab.slice(0, -KEPT_FILES).map((key) => key.url));
  await discard((key) => surplus.has(key.url));
}

/** Finds a download only under the page that caught it. */
export async function findDownload(pageId: string, downloadId: string): Promise<(Caught & { file: Blob }) | undefined> {
  await discard(() => false);
  const response = await caches.match(addressOf(pageId, downloadId), { cacheName: CACHE, ignoreSearch: true });
  if (!response) return undefined;
  return { ...JSON.parse(decodeURIComponent(response.headers.get('caught') ?? '')), file: await response.blob() };
}

/** Also discards whatever has been kept for long enough. */
async function discard(isUnwanted: (key: Request) => boolean): Promise<void> {
  if (!(await caches.has(CACHE))) return;
  const cache = await caches.open(CACHE);
  const unwanted = (await cache.keys()).filter((key) => isUnwanted(key) || paramOf(key, 'at') < Date.now() - KEPT_MS);
  await Promise.all(unwanted.map((key) => cache.delete(key)));
}

const addressOf = (pageId: string, downloadId: string) =>
  `${ROOT}/${encodeURIComponent(pageId)}/id-${encodeURIComponent(downloadId.toWellFormed())}`;

const paramOf = (key: Request, name: string) => Number(new URL(key.url).searchParams.get(name));

export function discardDownloadsOfTab(tabId: number): void {
  void discard((key) => paramOf(key, 'tab') === tabId);
}

export function discardAllDownloads(): void {
  void caches.delete(CACHE);
}
