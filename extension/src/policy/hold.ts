import { handoffOfPage } from '../handoff/handoffs';
import { Stored } from '../storage/stored';
import { allPages, type Page, pageById, pageOfTab } from './pages';

/** Tabs that the person opened from a page that they hold. These show the banner, and never become pages. */
const companions = new Stored<{ tabId: number; pageId: string }[]>('session', 'companions', []);

/** Whether this very page was handed to the person, or taken over by them. */
export function isInHand(page: Page): boolean {
  return page.takenOver === true || handoffOfPage(page)?.state === 'opened';
}

/** Whether a hold covers the page: its own, its opener's, a pop-up's or that of its identity's other pages. */
export function isHeld(page: Page): boolean {
  return isIdentityHeld(page.identityId) || inHandOfFamily(page) !== undefined;
}

export function isIdentityHeld(identityId: string): boolean {
  return allPages().some((page) => page.identityId === identityId && isInHand(page));
}

/** The page in the person's hand that this tab is, or is a relative or a companion of. */
export function inHandAt(tabId: number): Page | undefined {
  const page = pageOfTab(tabId) ?? pageById(companions.value.find((companion) => companion.tabId === tabId)?.pageId);
  return page && inHandOfFamily(page);
}

/** Every tab in which the person may now be typing something that agents must not see. */
export function heldTabs(): number[] {
  return [...allPages().filter(isHeld), ...companions.value.filter(({ tabId }) => inHandAt(tabId))].map(
    ({ tabId }) => tabId,
  );
}

export function addCompanion(tabId: number, page: Page): void {
  companions.update((all) => all.push({ tabId, pageId: page.id }));
}

/** Leaves a hold's companions to the person, so that the next hold does not claim them again. */
export function dropCompanions(page: Page): void {
  companions.set(companions.value.filter(({ pageId }) => pageId !== page.id));
}

function inHandOfFamily(page: Page): Page | undefined {
  return allPages().find((other) => other.family === page.family && isInHand(other));
}
