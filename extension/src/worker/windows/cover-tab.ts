// Chrome focuses a window when a mouse button is pressed in its front tab, or when a dialog opens there.
// So while an agent acts in the front tab of an unfocused window, a tab with a notice is put in front of that tab.

import type { Tab } from '../driver/tab';
import { activateQuietly } from './focus';

/** A cover stays this long after its last use, since an agent's calls come in bursts. */
const REMOVAL_DELAY_MS = 400;

interface Cover {
  readonly tabId: Promise<number | undefined>;
  users: number;
  removalTimer?: ReturnType<typeof setTimeout>;
}

/** By the tab that is covered. */
const covers = new Map<number, Cover>();
const removals = new Map<number, Promise<unknown>>();

/** Puts a placeholder tab (a cover) in front of a tab in an unfocused window, until just after `signal` aborts. */
export async function coverDuring(tab: Tab, isInFront: boolean, signal: AbortSignal): Promise<void> {
  const cover = covers.get(tab.id) ?? (isInFront || removals.has(tab.id) ? addCover(tab.id) : undefined);
  if (!cover) return;
  cover.users++;
  clearTimeout(cover.removalTimer);
  const release = () => {
    // The call that answers the dialog takes the cover over.
    if (--cover.users === 0 && !tab.dialog)
      cover.removalTimer = setTimeout(() => removeCoverTab(tab.id), REMOVAL_DELAY_MS);
  };
  if (signal.aborted) release();
  else signal.addEventListener('abort', release);
  if ((await cover.tabId) === undefined && covers.get(tab.id) === cover) covers.delete(tab.id);
}

/** Removes a window's covers when the person focuses it. */
export async function uncoverWindow(windowId: number): Promise<void> {
  for (const tabId of [...covers.keys()]) {
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    if (tab?.windowId === windowId) await removeCoverTab(tabId);
  }
}

export function removeCoverTab(tabId: number): Promise<unknown> {
  const cover = covers.get(tabId);
  if (!cover) return Promise.resolve();
  covers.delete(tabId);
  clearTimeout(cover.removalTimer);
  const removal = remove(cover, tabId)
    .catch(() => {}) // The person has closed it.
    .finally(() => removals.delete(tabId));
  removals.set(tabId, removal);
  return removal;
}

/** Removes the covers that were left by a worker restart. */
export async function removeStrayCovers(): Promise<void> {
  const own = await Promise.all([...covers.values()].map(({ tabId }) => tabId));
  const found = await chrome.runtime.getContexts({ documentUrls: [chrome.runtime.getURL('cover.html')] });
  await Promise.allSettled(
    found.filter(({ tabId }) => !own.includes(tabId)).map(({ tabId }) => chrome.tabs.remove(tabId)),
  );
}

function addCover(tabId: number): Cover {
  const cover = { tabId: open(tabId).catch(() => undefined), users: 0 };
  covers.set(tabId, cover);
  return cover;
}

async function open(coveredId: number): Promise<number | undefined> {
  await removals.get(coveredId);
  const { active, windowId } = await chrome.tabs.get(coveredId);
  const { focused, type } = await chrome.windows.get(windowId);
  if (!active || focused || type !== 'normal') return undefined;
  const { id } = await chrome.tabs.create({ url: 'cover.html', windowId, active: false });
  if (id !== undefined) await activateQuietly(id);
  return id;
}

async function remove(cover: Cover, coveredId: number): Promise<void> {
  const tabId = await cover.tabId;
  if (tabId === undefined) return;
  if ((await chrome.tabs.get(tabId)).active) await activateQuietly(coveredId).catch(() => {});
  await chrome.tabs.remove(tabId);
}
