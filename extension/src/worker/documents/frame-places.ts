// Chrome does not tell which iframe element shows which frame, and a message between the two would reach
// the page's own listeners. Nothing of a frame's content is read here, so it need not be granted.

import { locateOwnFrame } from '../../page/serialized/frames';
import type { FramePlace } from '../../protocol/page-calls/reading';
import { tabOf } from '../driver/debugger';
import { signalFrameOwners } from '../driver/frames';
import { boundedWait } from './bounded-wait';
import type { PageAccess } from './page-access';

const PLACE_TIMEOUT_MS = 500;
const DEBUGGER_TIMEOUT_MS = 1500;

/** Asks a frame's document where it is among its parent's frames. */
export async function placeOf(access: PageAccess, documentId: string): Promise<FramePlace[]> {
  const injection = chrome.scripting.executeScript({
    target: { tabId: access.tabId, documentIds: [documentId] },
    injectImmediately: true,
    func: locateOwnFrame,
    args: [documentId],
  });
  const answers = await boundedWait(access, PLACE_TIMEOUT_MS, injection).catch(() => []);
  return answers.flatMap(({ result }) => result ?? []);
}

/**
 * For a cross-origin frame in a shadow root, which neither reaches its element nor is among its parent's
 * `frames`. The debugger finds the element, and fires an event on it that is named after the document.
 */
export async function signalOwners(access: PageAccess, documentIds: string[]): Promise<void> {
  access.signal.throwIfAborted();
  await boundedWait(access, DEBUGGER_TIMEOUT_MS, signalFrameOwners(tabOf(access.tabId), documentIds)).catch(() => {});
}
