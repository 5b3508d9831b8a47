import { PRACTICE_PATH } from '../../protocol/rules';
import { send } from '../relay/connection';
import { pageOfTab } from '../state/pages';
import { Stored } from '../state/stored';
import { isRelayUrl, workspace } from '../state/workspace';
import { createTab } from '../windows/agent-tabs';
import { bringForward } from '../windows/focus';

/** The practice handoff's tab. It shows the banner but is not an agent's page, so no command can refer to it. */
const practiceTab = new Stored<number | undefined>('session', 'practice', undefined);

/** A tab that the person has since shared, or followed a link in, is a page like any other. */
export function isPractice(tabId: number): boolean {
  return practiceTab.value === tabId && !pageOfTab(tabId);
}

function practiceUrl(): string {
  return `${workspace.value?.publicUrl}${PRACTICE_PATH}`;
}

/** Whether a URL is the relay's practice page, by any of the relay's addresses. */
export function isPracticeUrl(url: string): boolean {
  return isRelayUrl(url) && new URL(url).pathname === PRACTICE_PATH;
}

/** Where several browsers are paired, the set-up page starts the practice by loading its page with this query. */
export function startPracticeIfAsked(tabId: number, url: string): void {
  if (url.endsWith('?start=here') && isPracticeUrl(url)) practiceTab.set(tabId);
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
