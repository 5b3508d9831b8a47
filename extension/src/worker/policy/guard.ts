import { webUrl } from '../../common/site';
import { CommandError } from '../../protocol/failure';
import { type Agent, SHARED_TAB_LEFT } from '../../protocol/wire';
import { holdsOn, isHeld } from './holds';
import { findPage, type Page, type PageState } from './pages';
import { covers, decide, type Rules, refusalAt } from './site-access';

/** What a call has come to rely on. It is checked again on every change of state and before each input. */
export interface Claim {
  readonly agentId: string;
  /** Whether the call drives the browser, which needs the role `edit` and no pause. */
  drives: boolean;
  identityId?: string;
  pageId?: string;
  /** The origins that it was told are granted. */
  readonly origins: Set<string>;
}

/** `own` is the agent's handoff that holds the page. It cannot wait for another agent's. */
export function personHasPage(own: { id: string } | undefined): CommandError {
  const advice = own ? 'Call browser_handoff_wait, or try again when they are done.' : 'Try again when they are done.';
  const message = `The person has this page, or another of its identity. ${advice}`;
  return new CommandError('person_has_page', message, { handoffId: own?.id });
}

/** Everything that decides whether an agent may use a page. */
export interface GuardState extends Rules, PageState {
  readonly agents: readonly Agent[];
  readonly paused: boolean;
  /** The ids of the shared pages that ended because their tabs went to another site. */
  readonly leftSite: ReadonlySet<string>;
}

/** The agent's page. Another agent's page is answered like one that does not exist. */
export function ownPage(state: GuardState, agentId: string, pageId: string): Page {
  const page = findPage(state, pageId);
  if (page?.agentId === agentId) return page;
  throw pageClosed(state, pageId);
}

/** Why the call may not go on, if there is a reason. */
export function objectionTo(
  state: GuardState,
  { agentId, drives, identityId, pageId, origins }: Claim,
): CommandError | undefined {
  const agent = state.agents.find(({ id }) => id === agentId);
  if (!agent) return new CommandError('forbidden', "You no longer have a role in this browser's workspace.");
  if (!drives) return undefined;
  if (!agent.mayEdit) return new CommandError('forbidden', 'Using pages needs the role edit, and yours is view.');
  if (state.paused) {
    return new CommandError('paused', "The person has paused agents in this browser. They resume in Baton's popup.");
  }

  const page = findPage(state, pageId);
  if (pageId !== undefined && !page) return pageClosed(state, pageId);
  const holds = holdsOn(state, page, identityId);
  if (holds.length > 0) return personHasPage(holds.find((handoff) => handoff.agentId === agentId));
  if (identityId !== undefined && !state.identities.find(({ id }) => id === identityId)?.active) {
    return new CommandError('identity_inactive', 'This identity is disabled or removed. See browser_identities.');
  }
  const lost = [...origins].find((origin) => decide(state, agentId, origin).kind !== 'allowed');
  if (lost === undefined) return undefined;
  return (
    refusalAt(state, agentId, lost) ??
    new CommandError('consent_denied', 'The person has just revoked your use of this site.')
  );
}

/** Whether the page's agent may, at this moment, use it at this URL. */
export function mayUse(state: GuardState, page: Page, url: string): boolean {
  const { agentId, identityId } = page;
  const mayEdit = state.agents.find(({ id }) => id === agentId)?.mayEdit === true;
  const isActive = state.identities.find(({ id }) => id === identityId)?.active === true;
  const isFree = !state.paused && !isHeld(state, page);
  return (
    mayEdit && isActive && isFree && covers(state, identityId, url) && decide(state, agentId, url).kind === 'allowed'
  );
}

export interface PageSummary {
  url: string;
  title: string;
}

/** A page's URL and title, as far as its agent may know them. Of a held page it learns nothing at all. */
export function visibleSummary(state: GuardState, page: Page, { url, title }: PageSummary): PageSummary {
  if (isHeld(state, page))
    return { url: state.identities.find(({ id }) => id === page.identityId)?.origins[0] ?? '', title: '' };
  if (mayUse(state, page, url)) return { url, title };
  return { url: webUrl(url)?.origin ?? 'about:blank', title: '' };
}

function pageClosed({ leftSite }: GuardState, pageId: string): CommandError {
  if (leftSite.has(pageId)) return new CommandError('page_closed', SHARED_TAB_LEFT);
  return new CommandError('page_closed', 'The page has closed, or is no longer yours. See browser_pages.');
}
