import * as holds from '../policy/holds';
import type { Page, PageState } from '../policy/pages';
import { allHandoffs } from './handoffs';
import { allPages } from './pages';
import { Stored } from './stored';

/** Tabs that the person opened from a page that they hold. The hold covers them, but they never become pages. */
const companionTabs = new Stored<{ tabId: number; pageId: string }[]>('session', 'companions', []);

export function pageState(): PageState {
  return { pages: allPages(), handoffs: allHandoffs(), companionTabs: companionTabs.value };
}

// The rules of policy/holds, applied to the present state.
export const isWithPerson = (page: Page) => holds.isWithPerson(pageState(), page);
export const holdsOn = (page: Page) => holds.holdsOn(pageState(), page);
export const isHeld = (page: Page) => holds.isHeld(pageState(), page);
export const handedOverPageAt = (tabId: number) => holds.handedOverPageAt(pageState(), tabId);
export const deviceHandoffAt = (tabId: number) => holds.deviceHandoffAt(pageState(), tabId);
export const heldTabs = () => holds.heldTabs(pageState());

export function addCompanion(tabId: number, page: Page): void {
  companionTabs.update((all) => all.push({ tabId, pageId: page.id }));
}

export function dropCompanion(tabId: number): void {
  if (companionTabs.value.some((each) => each.tabId === tabId))
    companionTabs.set(companionTabs.value.filter((each) => each.tabId !== tabId));
}

/** Forgets a page's companion tabs, so that its next hold does not cover them. */
export function dropCompanions(page: Page): void {
  companionTabs.set(companionTabs.value.filter(({ pageId }) => pageId !== page.id));
}
