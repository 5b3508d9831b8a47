import { webUrl } from '../../common/site';
import { CommandError } from '../../protocol/failure';
import { type Agent, SHARED_TAB_LEFT } from '../../protocol/wire';
import { holdsOn, isHeld } from './holds';
import { findPage, type Page, type PageState } from './pages';
import { covers, decide, refusalAt, type SiteRules } from './site-access';

/** The access that a call has needed so far. It is checked again on every state change and before each input. */
export interface CallScope {
  readonly agentId: string;
  /** Whether the call uses the browser, which needs the role `edit` and agents not to be paused. */
  usesBrowser: boolean;
  identityId?: string;
  pageId?: string;
  /** The origins whose grants the call has used. */
  readonly origins: Set<string>;
}

/** `own` is the agent's own handoff that holds the page, if any. An agent cannot wait for another agent's handoff. */
export function personHasPage(own: { id: string } | undefined): CommandError {
  const advice = own ? 'Call browser_handoff_wait, or try again when they are done.' : 'Try again when they are done.';
  const message = `The person has this page, or another page of the same identity. ${advice}`;
  return new CommandError('person_has_page', message, { handoffId: own?.id });
}

/** Everything that decides whether an agent may use a page. */
export interface GuardState extends SiteRules, PageState {
  readonly agents: readonly Agent[];
  readonly paused: boolean;
  /** The ids of the shared pages that ended because their tabs went to another site. */
  readonly leftSite: ReadonlySet<string>;
}

/** Returns the agent's page. Another agent's page gives the same error as one that does not exist. */
export function ownPage(state: GuardState, agentId: string, pageId: string): Page {
  const page = findPage(state, pageId);
  if (page?.agentId === agentId) return page;
  throw pageClosed(state, pageId);
}

/** The error that must stop a call with this scope, if any. */
export function accessErrorFor(
  state: GuardState,
  { agentId, usesBrowser, identityId, pageId, origins }: CallScope,
): CommandError | undefined {
  const agent = state.agents.find(({ id }) => id === agentId);
  if (!agent) return new CommandError('forbidden', "You no longer have a role in this browser's workspace.");
  if (!usesBrowser) return undefined;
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
  const disallowedOrigin = [...origins].find((origin) => decide(state, agentId, origin).kind !== 'allowed');
  if (disallowedOrigin === undefined) return undefined;
  return (
    refusalAt(state, agentId, disallowedOrigin) ??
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

/** A page's URL and title, as far as its agent may know them. For a held page, only the identity's origin. */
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
