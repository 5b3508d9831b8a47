// What Baton changes in a page's own world. It lasts for one action, and leaves no global behind.
// The only other code that runs there is the prompt guard, and that by which upload.ts and file-reads.ts reach a file input.
import { wrapTimers } from '../../page/main-world/timers';
import type { PageDocument } from '../documents';
import { guardKey } from '../driver/prompt-guard';

/**
 * Wraps timers, since a click that sets a timer, which later fetches or draws, looks settled to a
 * watcher of network and DOM. A page that kept its own reference to one goes unnoticed.
 */
export async function wrapPageTimers({ tabId, documentId }: PageDocument, channel: string): Promise<void> {
  await chrome.scripting
    .executeScript({
      target: { tabId, documentIds: [documentId] },
      world: 'MAIN',
      injectImmediately: true,
      func: wrapTimers,
      args: [channel, guardKey()],
    })
    .catch(() => {}); // A document that has gone is noticed by the next call to it.
}
