import type { Requests, Views } from '../../protocol/screens';
import { consentRequests } from '../state/consent';
import { pairing } from '../state/pairing';
import { agentName } from '../state/workspace';
import { answerConsent } from '../windows/share';

export function consentView(requestId: string): Views['consent'] {
  const request = consentRequests().find(({ id }) => id === requestId);
  if (!request) return { request };
  const { agentId, site, isPrivate } = request;
  return { request: { agent: agentName(agentId), site, isPrivate, browserName: pairing.value?.browserName ?? '' } };
}

export function onConsentRequest({ answer }: Requests['consent'], requestId: string): void {
  const request = consentRequests().find(({ id }) => id === requestId);
  if (!request) throw new Error('This request is no longer open.');
  answerConsent(request, answer);
}
