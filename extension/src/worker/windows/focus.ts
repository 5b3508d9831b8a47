/** How many activations are kept for each window: more than a burst of pop-ups causes. */
const MAX_ACTIVATIONS = 20;
/** How long the recorded focus stays valid for `restoreFocus`. */
const FOCUS_TTL_MS = 5000;
/** How long after `tabs.update` resolves Chrome may still send the activation event. */
const EVENT_DELAY_MS = 100;

let activations: { tabId: number; windowId: number }[] = [];
const ownActivations = new Set<number>();
/** `windowId` is undefined if another program has the focus. */
let focus: { windowId?: number; at: number } | undefined;

/** Learns which tabs are in front, when the worker starts. */
export async function loadActiveTabs(): Promise<void> {
  const tabs = await chrome.tabs.query({ active: true });
  activations = [...tabs.map(({ id = 0, windowId }) => ({ tabId: id, windowId })), ...activations];
}

/** Asks which window has the focus, before a page can take it. Chrome's events about that are often wrong on Linux. */
export async function recordFocusedWindow(): Promise<number | undefined> {
  const windowId = (await chrome.windows.getAll()).find(({ focused }) => focused)?.id;
  focus = { windowId, at: performance.now() };
  return windowId;
}

/** Returns whether the person, or Chrome, has put the tab in front, and not `activateQuietly`. */
export function recordActivation(activation: { tabId: number; windowId: number }): boolean {
  const others = activations.filter(({ windowId }) => windowId !== activation.windowId);
  const own = activations.filter(({ windowId }) => windowId === activation.windowId);
  activations = [...others, ...own.slice(-MAX_ACTIVATIONS), activation];
  return !ownActivations.delete(activation.tabId);
}

/** Whether `tabId` was its window's front tab when `newTabId` opened. */
export function wasInFront(tabId: number, newTabId: number): boolean {
  const windowId = activations.findLast((activation) => activation.tabId === tabId)?.windowId;
  return frontTab(windowId, newTabId) === tabId;
}

export function isFrontTab(tabId: number): boolean {
  return wasInFront(tabId, chrome.tabs.TAB_ID_NONE);
}

function frontTab(windowId: number | undefined, apartFrom: number): number | undefined {
  return activations.findLast((activation) => activation.windowId === windowId && activation.tabId !== apartFrom)
    ?.tabId;
}

/** Activates a tab without focusing its window. This does not count as the person viewing the tab. */
export async function activateQuietly(tabId: number): Promise<void> {
  ownActivations.add(tabId);
  // There is no event for a tab that is in front already.
  await chrome.tabs
    .update(tabId, { active: true })
    .finally(() => setTimeout(() => ownActivations.delete(tabId), EVENT_DELAY_MS));
}

/** Puts a new, empty tab in front of a tab, without focusing its window. */
export async function putOtherTabInFront(tabId: number): Promise<void> {
  const { windowId } = await chrome.tabs.get(tabId);
  const { id } = await chrome.tabs.create({ url: 'about:blank', windowId, active: false });
  if (id !== undefined) await activateQuietly(id);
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
 * Restores the active tab and the focused window after Chrome has brought a new tab forward. Resolves to whether the
 * tab had its own window.
 */
export async function restoreFocus(tabId: number, openerTabId: number): Promise<boolean> {
  const before = focus && performance.now() - focus.at < FOCUS_TTL_MS ? focus : undefined;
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
export async function isFocusedTab(tabId: number): Promise<boolean> {
  const tab = await chrome.tabs.get(tabId);
  return tab.active && (await chrome.windows.get(tab.windowId)).focused;
}
