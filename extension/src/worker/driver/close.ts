import { tabOf } from './debugger';

/** Chrome itself gives a page's unload handlers less than this. */
const UNLOADING_MS = 2000;

/** Closes a tab at once. `tabs.remove` alone would bring a page with a `beforeunload` handler forward, and ask. */
export async function closeWithoutAsking(tabId: number): Promise<void> {
  const { promise: removed, resolve } = Promise.withResolvers<void>();
  const onRemoved = (id: number) => id === tabId && resolve();
  chrome.tabs.onRemoved.addListener(onRemoved);
  try {
    const tab = tabOf(tabId);
    await tab.attach();
    const target = (await chrome.debugger.getTargets()).find((each) => each.tabId === tabId);
    await tab.send('Target.closeTarget', { targetId: target?.id ?? '' });
    await Promise.race([removed, new Promise((late) => setTimeout(late, UNLOADING_MS))]);
  } catch {
    // Chrome keeps debuggers out of its own pages, and those have no such handler.
  } finally {
    chrome.tabs.onRemoved.removeListener(onRemoved);
  }
  await chrome.tabs.remove(tabId).catch(() => undefined);
}
