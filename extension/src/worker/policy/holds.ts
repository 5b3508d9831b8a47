// A hold keeps agents out of the pages in which the person may be typing.
import { type Handoff, holdsPage } from './ledger';
import { descendsFrom, findPage, handoffOf, type Page, type PageState } from './pages';

/** Whether this page itself was handed to the person, or taken over by them. */
export function isWithPerson(state: PageState, page: Page): boolean {
  const handoff = handoffOf(state, page);
  return handoff !== undefined && holdsPage(handoff);
}

/** The handoffs whose holds cover the page or the identity. */
export function holdsOn(state: PageState, page: Page | undefined, identityId?: string): Handoff[] {
  const covers = (held: Page) =>
    held.rootId === page?.rootId || held.identityId === page?.identityId || held.identityId === identityId;
  return state.pages
    .filter((other) => isWithPerson(state, other) && covers(other))
    .flatMap((held) => handoffOf(state, held) ?? []);
}

/** Whether a hold covers the page: its own, its opener's, a pop-up's or that of its identity's other pages. */
export function isHeld(state: PageState, page: Page): boolean {
  return holdsOn(state, page).length > 0;
}

/** The page that the person has, if this tab is that page, shares its `rootId`, or is its companion tab. */
export function handedOverPageAt(state: PageState, tabId: number): Page | undefined {
  const isTab = (each: { tabId: number }) => each.tabId === tabId;
  const page = state.pages.find(isTab) ?? findPage(state, state.companionTabs.find(isTab)?.pageId);
  if (!page) return undefined;
  // A page with its own handoff never maps to a related page, or its Done would end the wrong handoff.
  if (handoffOf(state, page)) return isWithPerson(state, page) ? page : undefined;
  const related = state.pages.filter((other) => other.rootId === page.rootId && isWithPerson(state, other));
  // An opener comes before its pop-ups in the list, so the last of this page's openers is the nearest.
  return related.findLast((other) => descendsFrom(state, page, other)) ?? related[0];
}

/** The handoff whose device may use this tab: the handoff's page, a pop-up that it opened, or a companion tab. */
export function deviceHandoffAt(state: PageState, tabId: number): Handoff | undefined {
  const handedOverPage = handedOverPageAt(state, tabId);
  const handoff = handedOverPage && handoffOf(state, handedOverPage);
  if (handoff?.deviceSessionId === undefined || !handedOverPage) return undefined;
  const page = state.pages.find((each) => each.tabId === tabId);
  const isOwn = page
    ? page === handedOverPage || descendsFrom(state, page, handedOverPage)
    : state.companionTabs.some((each) => each.tabId === tabId && each.pageId === handedOverPage.id);
  return isOwn ? handoff : undefined;
}

/** Every tab in which the person may be typing something that agents must not see. */
export function heldTabs(state: PageState): number[] {
  const pages = state.pages.filter((page) => isHeld(state, page));
  const companions = state.companionTabs.filter(({ tabId }) => handedOverPageAt(state, tabId));
  return [...pages, ...companions].map(({ tabId }) => tabId);
}
