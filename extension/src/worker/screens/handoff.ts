import type { HandoffRequest, HandoffView } from '../../protocol/screens';
import { decline, handBack } from '../handoff/endings';
import { bringUp, continueOnComputer } from '../handoff/opening';
import { statusOf } from '../policy/handoff-status';
import type { Handoff } from '../policy/ledger';
import { sessionById } from '../state/device-sessions';
import { deviceById } from '../state/devices';
import { noteOf, setNote } from '../state/handoff-notes';
import { handoffById } from '../state/handoffs';
import { shownReasonOf } from '../state/recipe-runs';
import { agentName, identitySite } from '../state/workspace';

export function handoffView(handoff: Handoff): HandoffView {
  return {
    ...statusOf(handoff),
    handoffId: handoff.id,
    agent: agentName(handoff.agentId),
    site: identitySite(handoff.identityId),
    reason: shownReasonOf(handoff),
    note: noteOf(handoff.id),
    deviceName: deviceById(sessionById(handoff.deviceSessionId)?.deviceId ?? '')?.name,
  };
}

/** A request names its handoff, so a press never counts for one that the person was not shown. */
export async function onHandoffRequest(request: HandoffRequest): Promise<unknown> {
  const handoff = handoffById(request.handoffId);
  if (!handoff) return;
  switch (request.type) {
    case 'bring_up':
      return bringUp(handoff.id);
    case 'continue_on_computer':
      continueOnComputer(handoff);
      return bringUp(handoff.id);
    case 'note':
      return setNote(handoff.id, request.note);
    case 'done':
      return handBack(handoff, request.note);
    case 'decline':
      return decline(handoff, request.note);
  }
}
