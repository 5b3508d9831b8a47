import { wrapTimers } from '../../page/main-world/timers';
import type { PageDocument } from '../documents';
import { guardKey } from '../driver/prompt-guard';

/**
 * Wraps the page's timers in the main world for one action, and leaves no global behind. Without this, a click that
 * sets a timer to fetch or render later would look settled. Timer functions that the page saved earlier are missed.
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
