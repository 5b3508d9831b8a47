import { reportFileReads } from '../../page/main-world/file-reads';
import type { PageDocument } from '../documents';

/**
 * Prepares the page's own world to report the first time that a script reads a file input's `files`.
 * Resolves to the name of the events by which an input is offered and its reading is reported.
 */
export async function watchFileReads({ tabId, documentId }: PageDocument): Promise<string> {
  const channel = crypto.randomUUID();
  await chrome.scripting
    .executeScript({
      target: { tabId, documentIds: [documentId] },
      world: 'MAIN',
      injectImmediately: true,
      func: reportFileReads,
      args: [channel],
    })
    .catch(() => {}); // An input that is not watched counts as read.
  return channel;
}
