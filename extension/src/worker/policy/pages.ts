import type { Handoff } from './ledger';

/** The tab group that marks a shared tab, and the tab's earlier position, pin and group, which are restored later. */
export interface SharedGroup {
  groupId: number;
  index: number;
  pinned: boolean;
  ownGroup?: { id: number; title?: string; color: string };
}

export interface Page {
  readonly id: string;
  readonly agentId: string;
  /** The id of the first page in the chain of openers. A hold covers all pages with the same root. */
  readonly rootId: string;
  readonly openerId?: string;
  /** The person gave this tab to the agent, so Baton never closes it. */
  readonly shared?: boolean;
  /** The site that a shared tab was shared on, or that the agent has since taken it to. */
  sharedSite?: string;
  sharedGroup?: SharedGroup;
  tabId: number;
  identityId: string;
  /** The URL that the agent requested and the one that it last saw. A handoff for either URL uses this page. */
  urls: string[];
  usedAt: number;
  /** The person has had this page, so only the agent's explicit close may close it. */
  wasHeld?: boolean;
  /** The page was opened in its own window or has `window.opener`, like a sign-in pop-up. */
  isPopup?: boolean;
}

/** A tab that opens this soon after an agent's input is attributed to the agent, unless the person used the opener. */
const AGENT_CAUSED_MS = 5_000;

/** The agents' pages and their handoffs. */
export interface PageState {
  readonly pages: readonly Page[];
  readonly handoffs: readonly Handoff[];
  /** Tabs that the person opened from a page that they hold. These show the banner, and never become pages. */
  readonly companionTabs: readonly { tabId: number; pageId: string }[];
}

export function findPage({ pages }: PageState, id: string | undefined): Page | undefined {
  return pages.find((page) => page.id === id);
}

export function handoffOf({ handoffs }: PageState, page: Page): Handoff | undefined {
  return handoffs.find((handoff) => handoff.pageId === page.id);
}

/** Whether `page` was opened by `ancestor`, or by one of its pop-ups. */
export function descendsFrom(state: PageState, page: Page, ancestor: Page): boolean {
  const opener = findPage(state, page.openerId);
  return opener !== undefined && (opener === ancestor || descendsFrom(state, opener, ancestor));
}

/** Whether the page has a handoff, or is an opener of a pop-up that has one. */
export function isNeededByHandoff(state: PageState, page: Page): boolean {
  return state.pages.some((other) => handoffOf(state, other) && (other === page || descendsFrom(state, other, page)));
}

/** The pages to release with this one: the person may be in any of its pop-ups, or have gone to its opener. */
export function pagesLeftToPerson(state: PageState, page: Page): Page[] {
  const relatives = state.pages.filter(
    (other) => other !== page && other.rootId === page.rootId && !handoffOf(state, other),
  );
  return [page, ...relatives.filter((other) => other.wasHeld || descendsFrom(state, other, page))];
}

/** Who owns a tab that an agent's page has opened. */
export function ownerOfNewTab(facts: {
  /** The guarded page asked the worker for it. */
  wasRequested: boolean;
  msSinceAgentInput: number;
  personUsedOpener: boolean;
  openerWasInFront: boolean;
}): 'agent' | 'person' {
  const agentCausedIt = facts.wasRequested || (facts.msSinceAgentInput < AGENT_CAUSED_MS && !facts.personUsedOpener);
  return agentCausedIt || !facts.openerWasInFront ? 'agent' : 'person';
}
