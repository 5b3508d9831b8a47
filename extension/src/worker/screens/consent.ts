import type { Requests, Views } from '../../protocol/screens';
import { answerRequest, consentRequests } from '../state/consent';
import { pairing } from '../state/pairing';
import { agentName } from '../state/workspace';
import { reportAllowedSite } from '../windows/share';

export function consentView(requestId: string): Views['consent'] {
  const request = consentRequests().find(({ id }) => id === requestId);
  const browserName = pairing.value?.browserName ?? '';
  return { request: request && { agent: agentName(request.agentId), site: request.site, browserName } };
}

export function onConsentRequest({ answer }: Requests['consent'], requestId: string): void {
  const request = consentRequests().find(({ id }) => id === requestId);
  if (!request) throw new Error('This request is no longer open.');
  answerRequest(request, answer);
  if (answer !== 'deny') reportAllowedSite(request.origin);
}
