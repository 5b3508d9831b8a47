import type { SharedMark } from '../windows/shared-group';
import { randomId } from './ids';
import { relayNow } from './relay-clock';
import { Stored } from './stored';

export interface Page {
  readonly id: string;
  readonly agentId: string;
  /** The id of the first page in the line of openers. A hold covers the whole family. */
  readonly family: string;
  readonly openerId?: string;
  /** The person gave this tab to the agent, so Baton never closes it. */
  readonly shared?: boolean;
  /** The site that a shared tab was shared on, or that the agent has since taken it to. */
  sharedSite?: string;
  sharedMark?: SharedMark;
  tabId: number;
  identityId: string;
  /** The URL that the agent asked for and the one that it last saw: both mean "this page" in a handoff. */
  urls: string[];
  usedAt: number;
  /** The person has had this page, so only the agent's explicit close may close it. */
  wasHeld?: boolean;
  /** It has a window of its own or a line to its opener, as a sign-in pop-up has. */
  isPopup?: boolean;
}

/** In session storage, because a tab id means nothing after the browser restarts. */
const stored = new Stored<Page[]>('session', 'pages', []);

/** The shared tabs that went to another site, for as long as the worker lives. The relay is told at once. */
const leftSite = new Set<string>();

export function allPages(): readonly Page[] {
  return stored.value;
}

export function pageById(id: string | undefined): Page | undefined {
  return stored.value.find((page) => page.id === id);
}

export function pageOfTab(tabId: number): Page | undefined {
  return stored.value.find((page) => page.tabId === tabId);
}

export function pagesOf(agentId: string): Page[] {
  return stored.value.filter((page) => page.agentId === agentId);
}

/** Whether `page` was opened by `ancestor`, or by one of its pop-ups. */
export function descendsFrom(page: Page, ancestor: Page): boolean {
  const opener = pageById(page.openerId);
  return opener !== undefined && (opener === ancestor || descendsFrom(opener, ancestor));
}

export function addPage(facts: Pick<Page, 'tabId' | 'agentId' | 'identityId' | 'shared'>, opener?: Page): Page {
  const id = randomId('p', 10);
  const page = { ...facts, id, family: opener?.family ?? id, openerId: opener?.id, urls: [], usedAt: relayNow() };
  stored.update((pages) => pages.push(page));
  return page;
}

export function updatePage(page: Page, changes: Partial<Page>): void {
  stored.update(() => Object.assign(page, changes));
}

export function noteLeftSite(page: Page): void {
  leftSite.add(page.id);
}

export function hasLeftSite(pageId: string): boolean {
  return leftSite.has(pageId);
}

export function removePage(page: Page): void {
  stored.set(stored.value.filter((other) => other !== page));
}
