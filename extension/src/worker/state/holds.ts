import * as holds from '../policy/holds';
import type { Page, PageState } from '../policy/pages';
import { allHandoffs } from './handoffs';
import { allPages } from './pages';
import { Stored } from './stored';

const companions = new Stored<{ tabId: number; pageId: string }[]>('session', 'companions', []);

export function pageState(): PageState {
  return { pages: allPages(), handoffs: allHandoffs(), companions: companions.value };
}

// The rules of policy/holds, applied to the present state.
export const isWithPerson = (page: Page) => holds.isWithPerson(pageState(), page);
export const holdsOn = (page: Page) => holds.holdsOn(pageState(), page);
export const isHeld = (page: Page) => holds.isHeld(pageState(), page);
export const personsPageAt = (tabId: number) => holds.personsPageAt(pageState(), tabId);
export const heldTabs = () => holds.heldTabs(pageState());

export function addCompanion(tabId: number, page: Page): void {
  companions.update((all) => all.push({ tabId, pageId: page.id }));
}

/** Leaves a hold's companions to the person, so that the next hold does not claim them again. */
export function dropCompanions(page: Page): void {
  companions.set(companions.value.filter(({ pageId }) => pageId !== page.id));
}
