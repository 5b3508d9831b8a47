import type { PageStatus, Status } from '../../protocol/device-messages';
import { type Handoff, openedHandoffOf } from '../policy/ledger';
import { consentRequests } from '../state/consent';
import type { DeviceSession } from '../state/device-sessions';
import { deviceById } from '../state/devices';
import { listedAnswers, permissions } from '../state/grants';
import { handoffById, ledger } from '../state/handoffs';
import { pageById } from '../state/pages';
import { pairing } from '../state/pairing';
import { shownReasonOf, stepViewOf } from '../state/recipe-runs';
import { listedUnattendedGrants } from '../state/unattended-grants';

/** The session's handoff, if the person has its page in this session. */
export function handoffDrivenBy({ id, subject }: DeviceSession): Handoff | undefined {
  const handoff = subject.kind === 'handoff' ? handoffById(subject.id) : undefined;
  return handoff?.deviceSessionId === id ? handoff : undefined;
}

/** What a session's device is to show. */
export function statusOf(session: DeviceSession, page: PageStatus | undefined): Status {
  const common = { browserName: pairing.value?.browserName ?? '', paused: permissions.value.paused };
  const { subject, outcome = 'gone' } = session;
  if (!deviceById(session.deviceId)) return { ...common, screen: 'removed' };
  if (subject.kind === 'browser')
    return {
      ...common,
      screen: 'browser',
      allSites: permissions.value.allSites,
      answers: listedAnswers(),
      unattendedGrants: listedUnattendedGrants(),
    };

  const request = { ...common, agent: subject.agent, site: subject.site };
  const consent = consentRequests().find(({ id }) => id === subject.id);
  if (consent) return { ...request, screen: 'consent', isPrivate: consent.isPrivate };
  const handoff = handoffById(subject.id);
  if (!handoff) return { ...request, screen: 'ended', outcome };

  const { pageLost = false } = handoff;
  const reason = shownReasonOf(handoff);
  if (!handoffDrivenBy(session)) return { ...request, reason, screen: 'elsewhere', place: placeOf(handoff) };
  const heldPage = pageById(handoff.pageId);
  return { ...request, reason, screen: 'page', step: heldPage && stepViewOf(heldPage), pageLost, page };
}

function placeOf({ state, deviceSessionId, identityId }: Handoff) {
  if (state === 'opened') return deviceSessionId === undefined ? 'computer' : 'device';
  return openedHandoffOf(ledger.value, identityId) ? 'queued' : 'nowhere';
}
