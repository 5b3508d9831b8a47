/** Enough to see past a burst of pop-ups. */
const REMEMBERED = 20;

let activations: { tabId: number; windowId: number }[] = [];
let focusedWindows: number[] = [];

/** Learns where the person is, when the worker starts. */
export async function noteWherePersonIs(): Promise<void> {
  const [tabs, windows] = await Promise.all([chrome.tabs.query({ active: true }), chrome.windows.getAll()]);
  activations = [...tabs.map(({ id = 0, windowId }) => ({ tabId: id, windowId })), ...activations];
  focusedWindows = [windows.find(({ focused }) => focused)?.id ?? chrome.windows.WINDOW_ID_NONE, ...focusedWindows];
}

export function noteActivation(activation: { tabId: number; windowId: number }): void {
  const others = activations.filter(({ windowId }) => windowId !== activation.windowId);
  const own = activations.filter(({ windowId }) => windowId === activation.windowId);
  activations = [...others, ...own.slice(-REMEMBERED), activation];
}

export function noteWindowFocus(windowId: number): void {
  focusedWindows = [...focusedWindows.slice(-REMEMBERED), windowId];
}

/** Whether `tabId` was its window's front tab when `newTabId` opened. */
export function wasInFront(tabId: number, newTabId: number): boolean {
  const windowId = activations.findLast((activation) => activation.tabId === tabId)?.windowId;
  return frontTab(windowId, newTabId) === tabId;
}

function frontTab(windowId: number | undefined, apartFrom: number): number | undefined {
  return activations.findLast((activation) => activation.windowId === windowId && activation.tabId !== apartFrom)
    ?.tabId;
}

/**
 * Returns the person to where they were before a pop-up came forward. A pop-up in a window of its own
 * becomes a background tab beside its opener, since every click in another window would take the focus.
 * Resolves to whether it had such a window.
 */
export async function putBack(tabId: number, openerTabId: number): Promise<boolean> {
  const [popup, opener] = await Promise.all([chrome.tabs.get(tabId), chrome.tabs.get(openerTabId)]);
  const { windowId } = opener;
  if (popup.windowId !== windowId) {
    const before = focusedWindows.findLast((id) => id !== popup.windowId && id !== chrome.windows.WINDOW_ID_NONE);
    const moveTo = (index: number) => chrome.tabs.move(tabId, { windowId, index });
    // Chrome refuses a place in the middle of a tab group.
    await moveTo(opener.index + 1)
      .catch(() => moveTo(-1))
      .catch(() => undefined);
    // A moved tab draws nothing, and so takes no input, until it has been in front in its new window.
    await chrome.tabs.update(tabId, { active: true });
    if (before !== undefined) await chrome.windows.update(before, { focused: true });
  }
  activations = activations.filter((activation) => activation.tabId !== tabId);
  const previous = frontTab(windowId, tabId);
  if (previous !== undefined && (await chrome.tabs.get(tabId)).active)
    await chrome.tabs.update(previous, { active: true });
  return popup.windowId !== windowId;
}

/** Shows a tab to the person, at their own wish. */
export async function bringForward(tabId: number): Promise<void> {
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}

/** Whether the tab is in front, in the window that has the focus. */
export async function isWatched(tabId: number): Promise<boolean> {
  const tab = await chrome.tabs.get(tabId);
  return tab.active && (await chrome.windows.get(tab.windowId)).focused;
}
