import { siteOf } from '../../common/site';
import { CommandError } from '../../protocol/failure';
import type { Grant } from '../../protocol/screens';
import { decide, refusalAt, type SiteRules, urlNotAllowed } from './site-access';

/** An agent's first use of a site, waiting for the person's answer. */
export interface ConsentRequest extends Grant {
  id: string;
  origin: string;
  /** Missing in a request that an older extension stored. */
  askedAt?: number;
}

/** Each request raises a notification, so one agent cannot have many at once. */
const MAX_REQUESTS = 10;

/**
 * The consent request that the agent needs to use `url`, or undefined if it has a grant. The request is for the site of
 * `origin`, unless that grant would leave the URL revoked. Throws if the agent may not ask.
 */
export function consentNeeded(
  rules: SiteRules,
  agentId: string,
  url: string,
  origin: string,
): Omit<ConsentRequest, 'id'> | undefined {
  const decision = decide(rules, agentId, url);
  if (decision.kind === 'allowed') return undefined;
  if (decision.kind === 'ask_private') return privateRequest(agentId, url);
  if (decision.kind !== 'ask') throw refusalAt(rules, agentId, url);
  const site = siteOf(origin);
  if (site === undefined) throw urlNotAllowed();
  const revoked = decision.revokedSite ?? '';
  return revoked.length > site.length
    ? { agentId, site: revoked, origin: new URL(url).origin }
    : { agentId, site, origin: new URL(origin).origin };
}

function privateRequest(agentId: string, url: string): Omit<ConsentRequest, 'id'> {
  const site = siteOf(url);
  if (site === undefined) throw urlNotAllowed();
  return { agentId, site, origin: new URL(url).origin, isPrivate: true };
}

export function requireRoomForRequest(requests: readonly ConsentRequest[], agentId: string): void {
  if (requests.filter((request) => request.agentId === agentId).length < MAX_REQUESTS) return;
  throw new CommandError('rate_limited', `The person has ${MAX_REQUESTS} of your requests for sites to answer first.`);
}
