import { heldTabs, inHandAt } from '../policy/hold';
import { allPages, type Page, pageOfTab } from '../policy/pages';
import { stopWatchingEdits, watchEdits } from '../secrets/watch';
import { changed } from '../storage/changes';
import { detach } from '../tabs/debugger';
import { bannerKey, dropBanner } from './banners';

/** The held tabs, and for each whether the debugger has left it yet. */
const held = new Map<number, { detached: boolean }>();
const bannered = new Set<number>();

/** Whether agents are out of every held tab. Until then no banner offers Done. */
export function isSecured(): boolean {
  return heldTabs().every((tabId) => held.get(tabId)?.detached);
}

/** Brings the tabs in line with who holds them: debugger out, edits watched, banner in. */
export function secureTabs(): void {
  const wanted = heldTabs();
  for (const tabId of held.keys()) {
    if (wanted.includes(tabId)) continue;
    held.delete(tabId);
    void stopWatchingEdits(tabId);
  }
  for (const tabId of wanted) {
    if (!held.has(tabId)) void secure(tabId);
  }

  for (const tabId of bannered) {
    if (hasBanner(tabId)) continue;
    bannered.delete(tabId);
    dropBanner(tabId);
  }
  if (!isSecured()) return;
  for (const tabId of [...wanted, ...allPages().map((page) => page.tabId)]) {
    if (hasBanner(tabId) && !bannered.has(tabId)) showBanner(tabId);
  }
}

/** Follows the person into each new document of a tab. */
export function onNewDocument({ tabId, frameId }: { tabId: number; frameId: number }): void {
  if (held.has(tabId)) void watchEdits(tabId, frameId);
  if (frameId === 0 && bannered.has(tabId)) showBanner(tabId);
}

/** Makes sure that the last keystrokes are in the vault before an agent can look. */
export async function collectEdits(page: Page): Promise<void> {
  const tabs = heldTabs().filter(
    (tabId) => inHandAt(tabId) === page || pageOfTab(tabId)?.identityId === page.identityId,
  );
  await Promise.all(tabs.map(stopWatchingEdits));
}

async function secure(tabId: number): Promise<void> {
  const state = { detached: false };
  held.set(tabId, state);
  void watchEdits(tabId);
  await detach(tabId);
  state.detached = true;
  changed();
}

function hasBanner(tabId: number): boolean {
  return inHandAt(tabId) !== undefined || pageOfTab(tabId)?.wasHeld === true;
}

function showBanner(tabId: number): void {
  bannered.add(tabId);
  const injection = { target: { tabId }, injectImmediately: true };
  const show = (key: string) => globalThis.batonBanner?.show(key);
  // Chrome's own pages, its error page among them, take no script. The popup has both buttons too.
  chrome.scripting
    .executeScript({ ...injection, files: ['banner-host.js'] })
    .then(() => chrome.scripting.executeScript({ ...injection, func: show, args: [bannerKey(tabId)] }))
    .catch(() => undefined);
}
