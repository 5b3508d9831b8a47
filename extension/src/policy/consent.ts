import { CommandError } from '../protocol/failure';
import { isRelayUrl, workspace } from '../relay/workspace';
import { until } from '../storage/changes';
import { Stored } from '../storage/stored';
import { type Answer, type Grant, isDenied, isGranted, recordAnswer, sameAs } from './grants';
import { randomId } from './ids';
import { siteOf } from './site';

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
  if (isGranted(agentId, url)) return;
  const site = siteOf(origin);
  if (site === undefined || isRelayUrl(url)) {
    throw new CommandError('url_not_allowed', "Agents use only http and https sites, and never the relay's own pages.");
  }

  const earlier = requests.value.find(sameAs({ agentId, site }));
  if (earlier) await until(() => isGranted(agentId, url) || !requests.value.includes(earlier), waitMs);
  if (isGranted(agentId, url)) return;
  if (isDenied(agentId, site)) {
    throw new CommandError('consent_denied', `The person denied you ${site}. They can undo that in Baton's popup.`);
  }

  const link = `${workspace.value?.publicUrl}/allow/${(earlier ?? ask(agentId, site, origin)).id}`;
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

function ask(agentId: string, site: string, origin: string): ConsentRequest {
  if (requests.value.filter((request) => request.agentId === agentId).length >= MAX_REQUESTS) {
    throw new CommandError(
      'rate_limited',
      `The person has ${MAX_REQUESTS} of your requests for sites to answer first.`,
    );
  }
  const request = { id: randomId('c', 20), agentId, site, origin: new URL(origin).origin };
  requests.update((all) => all.push(request));
  return request;
}
