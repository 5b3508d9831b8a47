import { consentId } from '../../common/devices/links';
import { CommandError } from '../../protocol/failure';
import { CONSENT_LINK_PATH } from '../../protocol/rules';
import type { Answer } from '../../protocol/screens';
import { type ConsentRequest, consentNeeded, requireRoomForRequest } from '../policy/consent';
import { sameAs } from '../policy/grants';
import { mayAsk } from '../policy/site-access';
import { waitUntil } from './changes';
import { decisionOn, recordAnswer, siteRules } from './grants';
import { randomId } from './ids';
import { pairing } from './pairing';
import { relayNow } from './relay-clock';
import { Stored } from './stored';
import { workspace } from './workspace';

const requests = new Stored<ConsentRequest[]>('local-if-managed', 'consent', []);

export function consentRequests(): readonly ConsentRequest[] {
  return requests.value;
}

/**
 * Resolves if the agent may use `url`. The first call asks the person for `origin`'s site and rejects at once, so that
 * the agent can pass the link on. Later calls wait for the answer.
 */
export async function requireGrant(agentId: string, url: string, origin: string, waitMs: number): Promise<void> {
  const wanted = consentNeeded(siteRules(), agentId, url, origin);
  if (!wanted) return;
  const { site } = wanted;
  const earlier = requests.value.find(sameAs(wanted));
  if (earlier) {
    const isAnswered = () => !mayAsk(decisionOn(agentId, url)) || !requests.value.includes(earlier);
    if (await waitUntil(isAnswered, waitMs)) return requireGrant(agentId, url, origin, 0);
  }

  const link = `${workspace.value?.publicUrl}${CONSENT_LINK_PATH}${(earlier ?? addRequest(wanted)).id}`;
  const advice = `Give them ${link} and then make the same call again: it waits for their answer.`;
  const what = wanted.isPrivate ? `${site}, whose address is private or was not found` : site;
  throw new CommandError('consent_pending', `The person has not yet allowed you ${what}. ${advice}`, { link });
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
  const isSettled = ({ agentId, origin }: ConsentRequest) => !mayAsk(decisionOn(agentId, origin));
  if (requests.value.some(isSettled)) dropRequests(isSettled);
}

function addRequest(wanted: Omit<ConsentRequest, 'id'>): ConsentRequest {
  requireRoomForRequest(requests.value, wanted.agentId);
  const id = consentId(randomId('c', 20), pairing.value?.browserId ?? '');
  const request = { id, ...wanted, askedAt: relayNow() };
  requests.update((all) => all.push(request));
  return request;
}
