import { CommandError } from '../../protocol/failure';
import type { Grant } from '../../protocol/screens';
import type { FromRelay, Roster, Welcome } from '../../protocol/wire';
import { serveDevice } from '../devices/accept';
import { onEndedByRelay } from '../handoff/endings';
import { onNewDocument } from '../handoff/hold-tabs';
import { reconcileOffers } from '../handoff/offers';
import { bringUp, urlOfHandoff } from '../handoff/opening';
import { dropPractice, startPractice } from '../handoff/practice';
import { mayAgentRequest } from '../managed/private-addresses';
import { acknowledge, emptyLedger, openedHandoffOf } from '../policy/ledger';
import { isGrant } from '../policy/site-access';
import { connect, disconnect, type Session, send } from '../relay/connection';
import { onHostAddresses } from '../relay/host-lookup';
import { dropRequests } from '../state/consent';
import { dropSessions } from '../state/device-sessions';
import { forgetAllDevices, removeDevice } from '../state/devices';
import { forgetAnswers, permissions } from '../state/grants';
import { allHandoffs, handoffById, ledger } from '../state/handoffs';
import { isHeld } from '../state/holds';
import { isManaged } from '../state/managed';
import { allPages, pageById } from '../state/pages';
import { type Pairing, pairing } from '../state/pairing';
import { agentById, identityById, workspace } from '../state/workspace';
import { discardTeaching } from '../teaching/lifecycle';
import { onDemonstrationAnswered } from '../teaching/save';
import { closeOrReleasePage, releasePage } from '../windows/end-page';
import { dispatch } from './dispatch';
import { resetNotifications, showRequests } from './notifications';
import { helloState } from './report';
import { cancelCall, runningCalls } from './running';
import { confirmDelivery, keepUnconfirmedInputs } from './unconfirmed-inputs';

const session: Session = {
  helloState,
  isPaused: () => permissions.value.paused,
  onFrame: (frame) => void receive(frame)?.catch(console.error),
  onDisconnect() {
    for (const call of runningCalls()) call.stop(new CommandError('browser_offline', 'The connection was lost.'));
    keepUnconfirmedInputs();
  },
};

export function stayConnected(): void {
  connect(session);
}

/** Switches to another relay, or to none. No grant or device carries over from the old pairing. */
export async function changePairing(next: Pairing | undefined, allSites: boolean): Promise<void> {
  send({ type: 'unpair' });
  disconnect();
  const released = Promise.all([releaseAllPages(), discardTeaching()]);
  forgetAnswers(() => true);
  forgetAllDevices();
  ledger.set(emptyLedger());
  workspace.set(undefined);
  permissions.set({ allSites, paused: false });
  pairing.set(next);
  stayConnected();
  await released;
}

function receive(frame: FromRelay): Promise<unknown> | undefined {
  switch (frame.type) {
    case 'welcome':
      return onWelcome(frame);
    case 'call':
      return dispatch(frame);
    case 'cancel':
      return void cancelCall(frame.callId);
    case 'delivered':
      return void confirmDelivery(frame.callId);
    case 'acknowledged':
      return void ledger.update((value) => acknowledge(value, frame.number));
    case 'roster_changed':
      return applyRoster(frame.roster);
    case 'handoff_ended': {
      const handoff = handoffById(frame.handoffId);
      return handoff && onEndedByRelay(handoff, 'withdrawn');
    }
    case 'bring_up':
      return onBringUp(frame.handoffId);
    case 'show_consent':
      return isManaged() && !permissions.value.paused ? showRequests(frame.requestId) : undefined;
    case 'device_waiting':
      return serveDevice(frame.ticket);
    case 'host_addresses':
      return void onHostAddresses(frame);
    case 'demonstration_saved':
    case 'demonstration_refused':
      return void onDemonstrationAnswered(frame);
    case 'practice':
      // The document may have loaded before the tab's id was stored.
      return startPractice().then((tabId) => onNewDocument({ tabId, frameId: 0 }));
    case 'refused':
      return frame.reason === 'not_paired' ? releaseAllPages() : undefined;
    default:
      return undefined;
  }
}

/** Whoever has the link can ask for this, the agent included. */
async function onBringUp(handoffId: string): Promise<unknown> {
  const handoff = handoffById(handoffId);
  if (!handoff) return;
  const url = urlOfHandoff(handoff);
  // The agent can change the URL during the look-up.
  const mayLoad = (await mayAgentRequest(handoff.agentId, url)) && url === urlOfHandoff(handoff);
  if (permissions.value.paused || isIdentityOnDevice(handoffId)) return;
  return mayLoad ? bringUp(handoffId) : showRequests();
}

/** Whether bringing up this handoff would put a page on the computer's screen that the person has on a device. */
function isIdentityOnDevice(handoffId: string): boolean {
  const identityId = handoffById(handoffId)?.identityId ?? '';
  return openedHandoffOf(ledger.value, identityId)?.deviceSessionId !== undefined;
}

function onWelcome(frame: Welcome): Promise<unknown> {
  const { workspaceName, publicUrl, addresses, idlePageMs, roster, browserName, servesDevices, acceptsDemonstrations } =
    frame;
  workspace.set({ workspaceName, publicUrl, addresses, idlePageMs, roster, servesDevices, acceptsDemonstrations });
  pairing.update((paired) => paired && Object.assign(paired, { browserName }));
  ledger.update((value) => acknowledge(value, frame.acknowledged));
  resetNotifications();
  return Promise.all([reconcileOffers(frame.handoffs), applyRoster(roster)]);
}

/**
 * Drops revoked devices, and the grants and pages of removed agents and identities. The guard stops their running
 * calls.
 */
function applyRoster(roster: Roster): Promise<unknown> {
  workspace.update((value) => value && Object.assign(value, { roster }));
  const isOrphan = ({ agentId }: Grant) => !agentById(agentId);
  // Refusals are kept, since the agent may be given a role here again.
  forgetAnswers((answer) => isOrphan(answer) && isGrant(answer));
  dropRequests(isOrphan);
  for (const deviceId of roster.revokedDevices ?? []) removeDevice(deviceId);
  const orphans = allPages().filter((page) => !agentById(page.agentId) || !identityById(page.identityId));
  // Computed first, since releasing one page can end the hold on the others.
  const held = new Set(orphans.filter(isHeld));
  const withdrawn = allHandoffs().filter(({ agentId, identityId }) => !agentById(agentId) || !identityById(identityId));
  return Promise.all([
    ...withdrawn.map((handoff) => onEndedByRelay(handoff, 'withdrawn')),
    ...orphans
      .filter(({ id }) => pageById(id))
      .map((page) => (held.has(page) ? releasePage(page) : closeOrReleasePage(page))),
  ]);
}

/** Leaves every tab to the person, when the relay no longer knows this browser. */
function releaseAllPages(): Promise<unknown> {
  dropRequests(() => true);
  dropPractice();
  dropSessions(() => true);
  return Promise.all([
    ...allPages().map(releasePage),
    ...allHandoffs().map((handoff) => onEndedByRelay(handoff, 'withdrawn')),
  ]);
}
