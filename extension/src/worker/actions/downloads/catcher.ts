import { fromBase64 } from '../../../common/base64';
import { grantUrlOf, originOf } from '../../../common/document-url';
import { withTimeout } from '../../../common/timeout';
import { takeLinkName } from '../../../page/serialized/engine';
import type { PageDownloads } from '../../../protocol/page-calls/actions';
import { type CaughtDownload, MAX_FILE_BYTES } from '../../../protocol/wire';
import { documentsOf, type PageDocument } from '../../documents';
import type { PageAccess } from '../../documents/page-access';
import { type PausedResponse, setResponseHandler } from '../../driver/intercepted-responses';
import type { Tab } from '../../driver/tab';
import type { Action } from '../action';
import { fileNameOf, isFile, mediaTypeOf } from './name';
import { type DownloadInfo, storeDownload } from './store';

/** A download this long after the agent's last call is taken to be the person's own, and left to Chrome. */
const CAPTURE_TTL_MS = 60_000;
/** How long the response to a link with a `download` attribute is waited for. No event tells of its request. */
const LINK_TIMEOUT_MS = 5000;
const CHUNK_BYTES = 4 * 1024 * 1024;

const catchers = new WeakMap<Tab, DownloadCatcher>();

export function downloadsOf(tab: Tab): DownloadCatcher {
  const catcher = catchers.get(tab) ?? new DownloadCatcher(tab);
  catchers.set(tab, catcher);
  return catcher;
}

/** Intercepts a page's downloads before Chrome saves them to the person's folder, and stores them for the agent. */
class DownloadCatcher {
  /** The downloads since the last action began. */
  recent: CaughtDownload[] = [];
  readonly #arriving = new Map<string, Promise<void>>();
  #unreported: CaughtDownload[] = [];
  #access?: PageAccess;
  #catchingUntil = 0;
  /** Download links clicked minus responses received. The page may report a click after its response. */
  #linksAwaited = 0;
  #linkFollowedAt = 0;

  constructor(private readonly tab: Tab) {
    setResponseHandler(tab, (response) => this.take(response));
  }

  /** Catches downloads for this call's page, while the call runs and for `CAPTURE_TTL_MS` after. */
  catchDuring({ access }: Action): void {
    this.#access = access;
    this.#catchingUntil = performance.now() + access.remainingMs() + CAPTURE_TTL_MS;
  }

  beginAction(): void {
    this.recent = [];
    this.#linksAwaited = 0;
  }

  /** The deadline for a requested download to begin, or 0 if none is expected. */
  expectedUntil(): number {
    return this.#linksAwaited > 0 ? this.#linkFollowedAt + LINK_TIMEOUT_MS : 0;
  }

  takeUnreported(): CaughtDownload[] {
    return this.#unreported.splice(0);
  }

  async waitUntilStored(downloadId: string): Promise<void> {
    await this.#arriving.get(downloadId);
  }

  /** Fetches the files that the page's scripts have made since its last action settled. */
  async collectFromPage(action: Action): Promise<void> {
    for (const document of await documentsOf(action.access)) {
      await this.collect(action, document, await action.callPage(document, 'takeDownloads'));
    }
  }

  /** Fetches the files that a document's scripts have made. */
  async collect(action: Action, document: PageDocument, { files, links }: PageDownloads): Promise<void> {
    this.#linksAwaited += links;
    if (links > 0) this.#linkFollowedAt = performance.now();
    for (const { id, name, mediaType, size } of files) {
      const headers = new Headers(mediaType ? { 'content-type': mediaType } : {});
      const site = grantUrlOf(document.url) ?? this.tab.loads.topUrl ?? '';
      await this.reportAndStore(
        { name: fileNameOf(headers, '', name), mediaType: mediaTypeOf(headers), site },
        size,
        async () => {
          let file = new Blob();
          do {
            const part = await action.callPage(document, 'readGeneratedFile', id, file.size, file.size + CHUNK_BYTES);
            file = new Blob([file, fromBase64(part)]);
          } while (file.size < size);
          return file;
        },
      );
    }
  }

  /** Stores the response if it is a file. It may come from a tab that this page opened. */
  take(response: PausedResponse): Promise<void> | undefined {
    const { status, headers, url, isNavigation } = response;
    if (performance.now() > this.#catchingUntil || (status >= 300 && status < 400)) return undefined;
    const hasBody = status >= 200 && status < 300 && status !== 204 && status !== 205;
    if (!isNavigation && !hasBody) this.#linksAwaited--;
    if (!hasBody || (isNavigation && !isFile(headers))) return undefined;
    return (isNavigation ? Promise.resolve('') : this.#linkName()).then((linkName) => {
      const caught = { name: fileNameOf(headers, url, linkName), mediaType: mediaTypeOf(headers), site: originOf(url) };
      const kept = this.reportAndStore(caught, Number(headers.get('content-length')), response.body);
      if (!isNavigation) this.#linksAwaited--;
      this.tab.wake();
      return kept;
    });
  }

  /** Records the download for the next reply at once, and stores the file when its body has arrived. */
  private reportAndStore(caught: DownloadInfo, statedSize: number, body: () => Promise<Blob>): Promise<void> {
    const access = this.#access;
    if (!access) return Promise.resolve();
    const downloadId = `d${crypto.randomUUID().slice(0, 8)}`;
    const download = { downloadId, name: access.isGranted(caught.site) ? caught.name : 'download' };
    this.recent.push(download);
    this.#unreported.push(download);
    const arriving = (async () => {
      const file = statedSize > MAX_FILE_BYTES ? undefined : await body().catch(() => null);
      if (file && file.size <= MAX_FILE_BYTES) return storeDownload(access, downloadId, caught, file);
      return storeDownload(
        access,
        downloadId,
        { ...caught, fault: file === null ? 'interrupted' : 'too_large' },
        new Blob(),
      );
    })().finally(() => this.#arriving.delete(downloadId));
    this.#arriving.set(downloadId, arriving);
    return arriving;
  }

  async #linkName(): Promise<string> {
    const injection = chrome.scripting.executeScript({
      target: { tabId: this.tab.id, allFrames: true },
      func: takeLinkName,
      injectImmediately: true,
    });
    const answers = await withTimeout(injection, 1000).catch(() => []);
    return answers?.find(({ result }) => result)?.result ?? '';
  }
}
