import type { SharedGroup } from '../policy/pages';
import { GROUP_PREFIX } from './agent-tabs';

/** Puts the person's tab in a group of its own. Chrome unpins it for that. */
export async function createSharedGroup(tabId: number): Promise<SharedGroup> {
  const { index, pinned, windowId, groupId: ownId } = await chrome.tabs.get(tabId);
  const ownGroup = await groupById(ownId);
  const groupId = await chrome.tabs.group({ tabIds: tabId, createProperties: { windowId } });
  return { groupId, index, pinned, ownGroup };
}

/** Call it once the tab is a page, since any other tab is taken out of a group with Baton's name. */
export async function nameSharedGroup({ groupId }: SharedGroup, agent: string): Promise<void> {
  await chrome.tabGroups.update(groupId, { title: `${GROUP_PREFIX}shared with ${agent}`, color: 'orange' });
}

/** Gives the tab its own group or its pin back, unless the person has since taken it out of the marking group. */
export async function leaveSharedGroup(
  tabId: number,
  { groupId, index, pinned, ownGroup }: SharedGroup,
): Promise<void> {
  const tab = await chrome.tabs.get(tabId);
  if (tab.groupId !== groupId) return;
  const { windowId } = tab;
  if (!ownGroup) {
    await chrome.tabs.ungroup(tabId);
    if (pinned) await chrome.tabs.update(tabId, { pinned }).then(() => chrome.tabs.move(tabId, { index }));
  } else if ((await groupById(ownGroup.id))?.windowId === windowId) {
    await chrome.tabs.group({ tabIds: tabId, groupId: ownGroup.id });
    const members = await chrome.tabs.query({ groupId: ownGroup.id });
    if (members.some((member) => member.index === index)) await chrome.tabs.move(tabId, { index });
  } else {
    // Chrome ends a group when its last tab leaves.
    const { title = '', color } = ownGroup;
    const id = await chrome.tabs.group({ tabIds: tabId, createProperties: { windowId } });
    await chrome.tabGroups.update(id, { title, color: color as chrome.tabGroups.Color });
  }
}

async function groupById(id: number): Promise<chrome.tabGroups.TabGroup | undefined> {
  return id === chrome.tabGroups.TAB_GROUP_ID_NONE ? undefined : chrome.tabGroups.get(id).catch(() => undefined);
}
