import { CommandError } from '../../protocol/failure';
import type { Grant } from '../../protocol/screens';
import type { FromRelay, Roster, Welcome } from '../../protocol/wire';
import { endedByRelay } from '../handoff/endings';
import { onNewDocument } from '../handoff/hold-tabs';
import { reconcileOffers } from '../handoff/offers';
import { bringUp } from '../handoff/opening';
import { dropPractice, startPractice } from '../handoff/practice';
import { acknowledge, emptyLedger } from '../policy/ledger';
import { isYes } from '../policy/site-access';
import { connect, disconnect, type Session, send } from '../relay/connection';
import { dropRequests } from '../state/consent';
import { forgetAnswers, permissions } from '../state/grants';
import { allHandoffs, handoffById, ledger } from '../state/handoffs';
import { isHeld } from '../state/holds';
import { allPages, pageById } from '../state/pages';
import { type Pairing, pairing } from '../state/pairing';
import { agentById, identityById, workspace } from '../state/workspace';
import { releasePage, retirePage } from '../windows/end-page';
import { dispatch } from './dispatch';
import { remindPerson } from './notifications';
import { summary } from './report';
import { cancelCall, runningCalls } from './running';
import { confirmDelivery, keepUnconfirmedInputs } from './unconfirmed-inputs';

const session: Session = {
  summary,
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

/** Starts afresh with another relay, or with none. Nothing that was allowed under the old pairing carries over. */
export async function changePairing(next: Pairing | undefined, allSites: boolean): Promise<void> {
  send({ type: 'unpair' });
  disconnect();
  const released = letGo();
  forgetAnswers(() => true);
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
      return welcome(frame);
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
      return handoff && endedByRelay(handoff, 'withdrawn');
    }
    case 'bring_up':
      // Whoever has the link can ask for this, the agent included.
      return permissions.value.paused ? undefined : bringUp(frame.handoffId);
    case 'practice':
      // Its document may have arrived before the tab was known.
      return startPractice().then((tabId) => onNewDocument({ tabId, frameId: 0 }));
    case 'refused':
      return frame.reason === 'not_paired' ? letGo() : undefined;
    default:
      return undefined;
  }
}

function welcome(frame: Welcome): Promise<unknown> {
  const { workspaceName, publicUrl, addresses, idlePageMs, roster, browserName } = frame;
  workspace.set({ workspaceName, publicUrl, addresses, idlePageMs, roster });
  pairing.update((paired) => paired && Object.assign(paired, { browserName }));
  ledger.update((value) => acknowledge(value, frame.acknowledged));
  remindPerson();
  return Promise.all([reconcileOffers(frame.handoffs), applyRoster(roster)]);
}

/** Whatever has left the roster loses its grants and pages. Its running calls stop by their own guard. */
function applyRoster(roster: Roster): Promise<unknown> {
  workspace.update((value) => value && Object.assign(value, { roster }));
  const isOrphan = ({ agentId }: Grant) => !agentById(agentId);
  // A no stays, since the agent may be given a role here again.
  forgetAnswers((answer) => isOrphan(answer) && isYes(answer));
  dropRequests(isOrphan);
  const orphans = allPages().filter((page) => !agentById(page.agentId) || !identityById(page.identityId));
  // Told apart first, since releasing one page can end the hold on the others.
  const held = new Set(orphans.filter(isHeld));
  const withdrawn = allHandoffs().filter(({ agentId, identityId }) => !agentById(agentId) || !identityById(identityId));
  return Promise.all([
    ...withdrawn.map((handoff) => endedByRelay(handoff, 'withdrawn')),
    ...orphans.filter(({ id }) => pageById(id)).map((page) => (held.has(page) ? releasePage(page) : retirePage(page))),
  ]);
}

/** Leaves every tab to the person, when the relay no longer knows this browser. */
function letGo(): Promise<unknown> {
  dropRequests(() => true);
  dropPractice();
  return Promise.all([
    ...allPages().map(releasePage),
    ...allHandoffs().map((handoff) => endedByRelay(handoff, 'withdrawn')),
  ]);
}
