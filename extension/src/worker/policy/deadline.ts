import { CommandError } from '../../protocol/failure';
import type { ErrorCode, Failure } from '../../protocol/wire';

/** Work stops this long before the deadline, so that its answer is in time. */
const ANSWER_MARGIN_MS = 400;

export function deadlineError(): CommandError {
  return new CommandError('timeout', 'The call ran out of time. Take a snapshot to see how the page stands.');
}

/** After an input, these errors would make the agent retry something that may have happened. */
const INTERRUPTIONS: ErrorCode[] = ['timeout', 'page_closed', 'page_unresponsive', 'internal_error'];

/** The timeout error, if the deadline has passed. Both times are by the relay's clock. */
export function errorIfLate(deadline: number, now: number): CommandError | undefined {
  return now >= deadline ? deadlineError() : undefined;
}

export function workTimeLeft(deadline: number, now: number): number {
  return Math.max(0, deadline - now - ANSWER_MARGIN_MS);
}

/** The failure that the agent is told. A call that was cut short after an input has an unknown outcome. */
export function reportedFailure(failure: Failure, call: { inputSent: boolean; wasCutShort: boolean }): Failure {
  if (!call.inputSent || !(call.wasCutShort || INTERRUPTIONS.includes(failure.code))) return failure;
  return {
    ...failure,
    code: 'outcome_unknown',
    message: `An input was sent and may have taken effect, so do not repeat it before you have looked. ${failure.message}`,
  };
}
