import { pageOfTab } from '../state/pages';
import { agentName } from '../state/workspace';

export const GROUP_PREFIX = 'Baton: ';

let grouping: Promise<unknown> = Promise.resolve();

/** Opens a tab in the person's current window, and returns its id. */
export async function createTab(url: string, active: boolean): Promise<number> {
  const current = await chrome.windows.getLastFocused({ windowTypes: ['normal'] }).catch(() => undefined);
  const tab =
    current && !current.incognito
      ? await chrome.tabs.create({ url, active, windowId: current.id })
      : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
  if (tab?.id === undefined) throw new Error('Chrome opened no tab.');
  return tab.id;
}

/** Puts a tab in its agent's group. One at a time, or two new tabs would each start a group. */
export function groupTab(tabId: number, agentId: string): Promise<unknown> {
  // A tab that closed, is being dragged or lives in a pop-up window works without its group.
  grouping = grouping.then(() => joinGroup(tabId, GROUP_PREFIX + agentName(agentId))).catch(() => undefined);
  return grouping;
}

/**
 * Ungroups tabs that are no longer agents' pages, after a session restore or an extension reload. Chrome also deletes
 * its saved copy of a group that has lost its last tab.
 */
export async function ungroupStrays(): Promise<void> {
  const groups = await chrome.tabGroups.query({ title: `${GROUP_PREFIX}*` });
  const tabs = await Promise.all(groups.map(({ id }) => chrome.tabs.query({ groupId: id })));
  const strays = tabs.flat().flatMap(({ id }) => (id === undefined || pageOfTab(id) ? [] : [id]));
  await Promise.allSettled(strays.map((id) => chrome.tabs.ungroup(id)));
}

async function joinGroup(tabId: number, title: string): Promise<void> {
  const tab = await chrome.tabs.update(tabId, { autoDiscardable: false });
  const windowId = tab?.windowId;
  const group = (await chrome.tabGroups.query({ windowId })).find((candidate) => candidate.title === title);
  const groupId = await chrome.tabs.group(
    group ? { tabIds: tabId, groupId: group.id } : { tabIds: tabId, createProperties: { windowId } },
  );
  if (!group) await chrome.tabGroups.update(groupId, { title, color: 'orange' });
}
