import * as v from 'valibot';
import { OpenerMessage } from '../../protocol/messages';
import { chromeEvents } from '../driver/subscriptions';
import type { Tab } from '../driver/tab';

/** In some pages the frame never loads. */
const FRAME_TIMEOUT_MS = 2500;
const WINDOW_TIMEOUT_MS = 5000;

/**
 * Opens a blank tab that a page can reach by name, without the focus that Chrome gives to a window in which a page
 * opens one. Only `windows.create` can, when a frame of the extension's inside the page calls it.
 *
 * @param addFrame has the page show that address in a frame
 * @returns the tab, which is in a minimised window of its own
 */
export function openRelatedTab(opener: Tab, addFrame: (url: string) => void): Promise<number | undefined> {
  const token = crypto.randomUUID();
  const { promise, resolve } = Promise.withResolvers<number | undefined>();
  let timer = setTimeout(resolve, FRAME_TIMEOUT_MS);
  let isAllowed = false;
  const done = new AbortController();
  chromeEvents.message.listen(done.signal, (message, sender, reply) => {
    if (!v.is(OpenerMessage, message) || message.opener !== token || sender.tab?.id !== opener.id) return;
    // The page can read the frame's address, and load it again.
    reply(!isAllowed);
    isAllowed = true;
    clearTimeout(timer);
    timer = setTimeout(resolve, WINDOW_TIMEOUT_MS);
    if (message.tabId !== undefined) resolve(message.tabId);
  });
  addFrame(chrome.runtime.getURL(`opener.html#${token}`));
  return promise.finally(() => {
    clearTimeout(timer);
    done.abort();
  });
}
