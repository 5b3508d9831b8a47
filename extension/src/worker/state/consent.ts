import { siteOf } from '../../common/site';
import { CommandError } from '../../protocol/failure';
import type { Answer, Grant } from '../../protocol/screens';
import { until } from './changes';
import { decisionOn, isGranted, recordAnswer, refusalOf, sameAs, urlNotAllowed } from './grants';
import { randomId } from './ids';
import { Stored } from './stored';
import { workspace } from './workspace';

/** An agent's first use of a site, waiting for the person's answer. */
export interface ConsentRequest extends Grant {
  id: string;
  origin: string;
}

/** Each request raises a notification, so one agent cannot have many at once. */
const MAX_REQUESTS = 10;

const requests = new Stored<ConsentRequest[]>('session', 'consent', []);

export function consentRequests(): readonly ConsentRequest[] {
  return requests.value;
}

/**
 * Resolves if the agent may use `url`. The first time it asks the person for `origin`'s site and
 * rejects at once, so that the agent can pass the link on; after that it waits for the answer.
 */
export async function requireGrant(agentId: string, url: string, origin: string, waitMs: number): Promise<void> {
  if (!mustAsk(agentId, url)) return;
  const wanted = siteToAskFor(agentId, url, origin);
  const { site } = wanted;
  const earlier = requests.value.find(sameAs(wanted));
  if (earlier) {
    const isAnswered = () => decisionOn(agentId, url).kind !== 'ask' || !requests.value.includes(earlier);
    if (await until(isAnswered, waitMs)) return requireGrant(agentId, url, origin, 0);
  }

  const link = `${workspace.value?.publicUrl}/allow/${(earlier ?? ask(wanted)).id}`;
  const advice = `Give them ${link}, then make the same call again: it waits for their answer.`;
  throw new CommandError('consent_pending', `The person has not yet allowed you ${site}. ${advice}`, { link });
}

export function answerRequest(request: ConsentRequest, answer: Answer): void {
  recordAnswer(request, answer);
  dropRequests((other) => other === request);
}

export function dropRequests(unwanted: (request: ConsentRequest) => boolean): void {
  requests.set(requests.value.filter((request) => !unwanted(request)));
}

/** Drops the requests that another answer, "Allow all sites" or a disabled identity has settled. */
export function dropSettledRequests(): void {
  const isSettled = ({ agentId, origin }: ConsentRequest) => decisionOn(agentId, origin).kind !== 'ask';
  if (requests.value.some(isSettled)) dropRequests(isSettled);
}

/** Throws if the URL is refused. */
function mustAsk(agentId: string, url: string): boolean {
  if (isGranted(agentId, url)) return false;
  const refusal = refusalOf(agentId, url);
  if (refusal) throw refusal;
  return true;
}

/** The site of `origin`, unless a grant for that would leave the URL revoked. */
function siteToAskFor(agentId: string, url: string, origin: string): Omit<ConsentRequest, 'id'> {
  const site = siteOf(origin);
  if (site === undefined) throw urlNotAllowed();
  const decision = decisionOn(agentId, url);
  const revoked = (decision.kind === 'ask' && decision.revokedSite) || '';
  return revoked.length > site.length
    ? { agentId, site: revoked, origin: new URL(url).origin }
    : { agentId, site, origin: new URL(origin).origin };
}

function ask({ agentId, site, origin }: Omit<ConsentRequest, 'id'>): ConsentRequest {
  if (requests.value.filter((request) => request.agentId === agentId).length >= MAX_REQUESTS) {
    throw new CommandError(
      'rate_limited',
      `The person has ${MAX_REQUESTS} of your requests for sites to answer first.`,
    );
  }
  const request = { id: randomId('c', 20), agentId, site, origin };
  requests.update((all) => all.push(request));
  return request;
}
