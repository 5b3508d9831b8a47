import { pageOfTab } from '../policy/pages';
import { send } from '../relay/connection';
import { workspace } from '../relay/workspace';
import { Stored } from '../storage/stored';
import { createTab } from '../windows/background';
import { bringForward } from '../windows/focus';

/** The tab of the practice handoff. It shows the banner but is no page, so no agent can name it. */
const practiceTab = new Stored<number | undefined>('session', 'practice', undefined);

/** A tab that the person has since shared, or followed a link in, is a page like any other. */
export function isPractice(tabId: number): boolean {
  return practiceTab.value === tabId && !pageOfTab(tabId);
}

export function practiceUrl(): string {
  return `${workspace.value?.publicUrl}/practice`;
}

/** Opens the relay's practice page in front, and returns its tab. An earlier one loses its banner. */
export async function startPractice(): Promise<number> {
  const tabId = await createTab(practiceUrl(), true);
  practiceTab.set(tabId);
  await bringForward(tabId);
  return tabId;
}

export function dropPractice(): void {
  practiceTab.set(undefined);
}

export async function completePractice(tabId: number): Promise<void> {
  dropPractice();
  send({ type: 'practice_done' });
  await chrome.tabs.update(tabId, { url: `${practiceUrl()}/done` });
}
