/** Enough to see past a burst of pop-ups. */
const REMEMBERED = 20;
/** For how long the window that had the focus is taken to be where the person wants it. */
const FRESH_MS = 5000;
/** How long after its answer Chrome may still tell of an activation. */
const EVENT_MS = 100;

let activations: { tabId: number; windowId: number }[] = [];
const quiet = new Set<number>();
/** `windowId` is undefined if another program has the focus. */
let focus: { windowId?: number; at: number } | undefined;

/** Learns which tabs are in front, when the worker starts. */
export async function noteWherePersonIs(): Promise<void> {
  const tabs = await chrome.tabs.query({ active: true });
  activations = [...tabs.map(({ id = 0, windowId }) => ({ tabId: id, windowId })), ...activations];
}

/** Asks which window has the focus, before a page can take it. Chrome's events about that are often wrong on Linux. */
export async function noteFocusedWindow(): Promise<number | undefined> {
  const windowId = (await chrome.windows.getAll()).find(({ focused }) => focused)?.id;
  focus = { windowId, at: performance.now() };
  return windowId;
}

/** Returns whether the person, or Chrome, has put the tab in front, and not `activateQuietly`. */
export function noteActivation(activation: { tabId: number; windowId: number }): boolean {
  const others = activations.filter(({ windowId }) => windowId !== activation.windowId);
  const own = activations.filter(({ windowId }) => windowId === activation.windowId);
  activations = [...others, ...own.slice(-REMEMBERED), activation];
  return !quiet.delete(activation.tabId);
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

/** Puts a tab in front, which does not count as the person looking at it. Its window gets no focus by it. */
export async function activateQuietly(tabId: number): Promise<void> {
  quiet.add(tabId);
  // There is no event for a tab that is in front already.
  await chrome.tabs.update(tabId, { active: true }).finally(() => setTimeout(() => quiet.delete(tabId), EVENT_MS));
}

/** Makes a tab of another window a background tab beside `openerTabId`. Every click there would take the focus. */
export async function moveBeside(tabId: number, openerTabId: number): Promise<void> {
  const { windowId, index } = await chrome.tabs.get(openerTabId);
  const moveTo = (index: number) => chrome.tabs.move(tabId, { windowId, index });
  // Chrome refuses a place in the middle of a tab group.
  await moveTo(index + 1).catch(() => moveTo(-1));
  // A moved tab draws nothing, and so takes no input, until it has been in front in its new window.
  await showForAnInstant(tabId);
}

/** Puts a tab in front in its window, and the earlier one straight back. */
export async function showForAnInstant(tabId: number): Promise<void> {
  const { windowId } = await chrome.tabs.get(tabId);
  const previous = frontTab(windowId, tabId) ?? tabId;
  await Promise.all([...new Set([tabId, previous])].map(activateQuietly));
}

/**
 * Returns the person to where they were, after Chrome has brought a tab or its window forward all the same.
 * Resolves to whether the tab had a window of its own.
 */
export async function putBack(tabId: number, openerTabId: number): Promise<boolean> {
  const before = focus && performance.now() - focus.at < FRESH_MS ? focus : undefined;
  const [tab, { windowId }] = await Promise.all([chrome.tabs.get(tabId), chrome.tabs.get(openerTabId)]);
  const hadWindow = tab.windowId !== windowId;
  const previous = frontTab(windowId, tabId);
  if (hadWindow) await moveBeside(tabId, openerTabId);
  else if (tab.active && previous !== undefined) await activateQuietly(previous);
  activations = activations.filter((activation) => activation.tabId !== tabId);
  // When a window closes, the system returns the focus by itself, also to another program.
  if (!before || (before.windowId === undefined && hadWindow)) return hadWindow;
  if (before.windowId === undefined) await chrome.windows.update(windowId, { focused: false });
  else if (hadWindow || before.windowId !== windowId) await chrome.windows.update(before.windowId, { focused: true });
  return hadWindow;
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
