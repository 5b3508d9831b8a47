// Runs in a hidden frame in an agent's page, and opens one tab. Any site can load the frame, so it asks the worker
// first.
import type { OpenerMessage } from '../../protocol/messages';

async function openTab(opener: string): Promise<void> {
  if ((await chrome.runtime.sendMessage<OpenerMessage, unknown>({ opener })) !== true) return;
  const made = await chrome.windows.create({
    url: 'about:blank',
    setSelfAsOpener: true,
    focused: false,
    state: 'minimized',
  });
  const tabId = made?.tabs?.[0]?.id;
  if (tabId === undefined) return;
  const isAwaited = (await chrome.runtime.sendMessage<OpenerMessage, unknown>({ opener, tabId })) !== undefined;
  if (!isAwaited) await chrome.tabs.remove(tabId);
}

void openTab(location.hash.slice(1));
