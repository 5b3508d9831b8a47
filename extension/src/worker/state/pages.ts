import type { Page } from '../policy/pages';
import { notifyChanged } from './changes';
import { randomId } from './ids';
import { relayNow } from './relay-clock';
import { Stored } from './stored';

const MAX_USE_LAG_MS = 2000;
let usesStoredAt = 0;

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

export function addPage(facts: Pick<Page, 'tabId' | 'agentId' | 'identityId' | 'shared'>, opener?: Page): Page {
  const id = randomId('p', 10);
  const page = { ...facts, id, rootId: opener?.rootId ?? id, openerId: opener?.id, urls: [], usedAt: relayNow() };
  stored.update((pages) => pages.push(page));
  return page;
}

export function updatePage(page: Page, changes: Partial<Page>): void {
  stored.update(() => Object.assign(page, changes));
}

/** Records a call on the page. Storage may lag a little, since a write for each call would slow it. */
export function markUsed(page: Page): void {
  page.usedAt = relayNow();
  notifyChanged();
  if (page.usedAt - usesStoredAt < MAX_USE_LAG_MS) return;
  usesStoredAt = page.usedAt;
  stored.set([...stored.value]);
}

export function markLeftSite(page: Page): void {
  leftSite.add(page.id);
}

export function pagesThatLeftSite(): ReadonlySet<string> {
  return leftSite;
}

export function removePage(page: Page): void {
  stored.set(stored.value.filter((other) => other !== page));
}
