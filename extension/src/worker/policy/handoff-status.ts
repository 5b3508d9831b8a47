import type { HandoffStatus } from '../../protocol/screens';
import { type Handoff, mayAnswer } from './ledger';

export function statusOf(handoff: Handoff): HandoffStatus {
  return {
    displayState: displayStateOf(handoff),
    canFinish: mayAnswer(handoff, { move: 'done' }),
    notifies: handoff.state === 'waiting',
    pageLost: handoff.pageLost === true,
  };
}

function displayStateOf({ state, takenOver, pausedAt }: Handoff): HandoffStatus['displayState'] {
  if (state === 'prepared') return 'prepared';
  if (state === 'opened') return takenOver ? 'taken_over' : 'opened';
  return pausedAt === undefined ? 'waiting' : 'queued';
}
