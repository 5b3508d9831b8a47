import { blobUrl } from '../../page/serialized/frames';
import { boundedWait } from './bounded-wait';
import type { PageAccess } from './page-access';

const PROBE_TIMEOUT_MS = 500;

export interface DocumentAddress {
  frameId: number;
  documentId: string;
  url: string;
}

/** webNavigation lists no document at a `blob:` URL, so the frames are asked whether they are one. */
export async function blobDocumentsOf(
  access: PageAccess,
  frames: { allFrames: true } | { frameIds: number[] },
): Promise<DocumentAddress[]> {
  const injection = chrome.scripting.executeScript({
    target: { tabId: access.tabId, ...frames },
    injectImmediately: true,
    func: blobUrl,
  });
  const answers = await boundedWait(access, PROBE_TIMEOUT_MS, injection).catch(() => []);
  return answers.flatMap(({ frameId, documentId, result }) => (result ? [{ frameId, documentId, url: result }] : []));
}
