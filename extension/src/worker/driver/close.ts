import { withTimeout } from '../../common/timeout';
import { CDP } from './cdp';
import { tabOf } from './debugger';
import { chromeEvents } from './subscriptions';

/** Chrome itself gives a page's unload handlers less than this. */
const UNLOAD_TIMEOUT_MS = 2000;

/** Closes a tab at once. `tabs.remove` alone would bring a page with a `beforeunload` handler forward, and ask. */
export async function closeWithoutAsking(tabId: number): Promise<void> {
  const { promise: removed, resolve } = Promise.withResolvers<void>();
  const done = new AbortController();
  chromeEvents.tabRemoved.listen(done.signal, (id) => id === tabId && resolve());
  try {
    const tab = tabOf(tabId);
    await tab.attach();
    const target = (await chrome.debugger.getTargets()).find((each) => each.tabId === tabId);
    await tab[CDP].send('Target.closeTarget', { targetId: target?.id ?? '' });
    await withTimeout(removed, UNLOAD_TIMEOUT_MS);
  } catch {
    // Chrome keeps debuggers out of its own pages, and those have no such handler.
  } finally {
    done.abort();
  }
  await chrome.tabs.remove(tabId).catch(() => undefined);
}
