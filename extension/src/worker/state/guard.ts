import { CommandError } from '../../protocol/failure';
import { SHARED_TAB_LEFT } from '../../protocol/wire';
import { isGranted, permissions, refusalOf } from './grants';
import { holdsOn } from './holds';
import { hasLeftSite, type Page, pageById } from './pages';
import { agentById, identityById } from './workspace';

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

/** The agent's page. Another agent's page is answered like one that does not exist. */
export function ownPage(agentId: string, pageId: string): Page {
  const page = pageById(pageId);
  if (page?.agentId === agentId) return page;
  throw pageClosed(pageId);
}

/** Why the call may not go on, if there is a reason. */
export function objectionTo({ agentId, drives, identityId, pageId, origins }: Claim): CommandError | undefined {
  const agent = agentById(agentId);
  if (!agent) return new CommandError('forbidden', "You no longer have a role in this browser's workspace.");
  if (!drives) return undefined;
  if (!agent.mayEdit) return new CommandError('forbidden', 'Using pages needs the role edit, and yours is view.');
  if (permissions.value.paused) {
    return new CommandError('paused', "The person has paused agents in this browser. They resume in Baton's popup.");
  }

  const page = pageById(pageId);
  if (pageId !== undefined && !page) return pageClosed(pageId);
  const holds = holdsOn(page, identityId);
  if (holds.length > 0) return personHasPage(holds.find((handoff) => handoff.agentId === agentId));
  if (identityId !== undefined && !identityById(identityId)?.active) {
    return new CommandError('identity_inactive', 'This identity is disabled or removed. See browser_identities.');
  }
  const lost = [...origins].find((origin) => !isGranted(agentId, origin));
  if (lost === undefined) return undefined;
  return (
    refusalOf(agentId, lost) ?? new CommandError('consent_denied', 'The person has just revoked your use of this site.')
  );
}

function pageClosed(pageId: string): CommandError {
  if (hasLeftSite(pageId)) return new CommandError('page_closed', SHARED_TAB_LEFT);
  return new CommandError('page_closed', 'The page has closed, or is no longer yours. See browser_pages.');
}
