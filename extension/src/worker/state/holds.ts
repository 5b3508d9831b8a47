import { type Handoff, holdsPage } from '../policy/ledger';
import { handoffOfPage } from './handoffs';
import { allPages, type Page, pageById, pageOfTab } from './pages';
import { Stored } from './stored';

/** Tabs that the person opened from a page that they hold. These show the banner, and never become pages. */
const companions = new Stored<{ tabId: number; pageId: string }[]>('session', 'companions', []);

/** Whether this very page was handed to the person, or taken over by them. */
export function isInHand(page: Page): boolean {
  const handoff = handoffOfPage(page);
  return handoff !== undefined && holdsPage(handoff);
}

/** The handoffs whose holds cover the page or the identity. */
export function holdsOn(page: Page | undefined, identityId: string | undefined): Handoff[] {
  const covers = (held: Page) =>
    held.family === page?.family || held.identityId === page?.identityId || held.identityId === identityId;
  return allPages()
    .filter((other) => isInHand(other) && covers(other))
    .flatMap((held) => handoffOfPage(held) ?? []);
}

/** Whether a hold covers the page: its own, its opener's, a pop-up's or that of its identity's other pages. */
export function isHeld(page: Page): boolean {
  return holdsOn(page, undefined).length > 0;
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

/** A page with a handoff of its own never stands for a relative's, or its Done would answer for that one. */
function inHandOfFamily(page: Page): Page | undefined {
  if (handoffOfPage(page)) return isInHand(page) ? page : undefined;
  return allPages().find((other) => other.family === page.family && isInHand(other));
}
