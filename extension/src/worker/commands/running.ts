import { CommandError } from '../../protocol/failure';
import type { Call } from '../../protocol/wire';
import { deadlineError, errorIfLate, workTimeLeft } from '../policy/deadline';
import type { CallScope } from '../policy/guard';
import { accessErrorFor } from '../state/guard';
import { relayNow } from '../state/relay-clock';

const running = new Map<number, RunningCall>();

/** A call in progress: its deadline, the access that it needs, and whether it has sent an input. */
export class RunningCall {
  readonly scope: CallScope;
  inputSent = false;
  /** For an act: how many of its steps are done, and whether the next one has sent an input. */
  steps?: { done: number; inputSent: boolean };
  /** True while the call runs a `navigate`. */
  navigates = false;
  private readonly abortController = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly call: Call) {
    this.scope = { agentId: call.agentId, usesBrowser: false, origins: new Set() };
    running.set(call.callId, this);
  }

  get signal(): AbortSignal {
    return this.abortController.signal;
  }

  remainingMs(): number {
    return workTimeLeft(this.call.deadline, relayNow());
  }

  untilDeadlineMs(): number {
    return this.call.deadline - relayNow();
  }

  /** Starts the countdown, once the clock can be trusted. */
  start(): void {
    this.timer = setTimeout(() => this.stop(deadlineError()), this.untilDeadlineMs());
    this.check();
  }

  /** Adds to the call's scope, and throws if that access is not allowed. */
  require(more: Partial<Pick<CallScope, 'usesBrowser' | 'identityId' | 'pageId'>>): void {
    Object.assign(this.scope, more);
    this.check();
  }

  /** Throws unless the call may continue. Uses the wall clock, since timers pause while a laptop sleeps. */
  check(): void {
    const late = errorIfLate(this.call.deadline, relayNow());
    if (late) this.stop(late);
    this.recheck();
    this.signal.throwIfAborted();
  }

  recheck(): void {
    const error = accessErrorFor(this.scope);
    if (error) this.stop(error);
  }

  /** Settles like `work`, or rejects the moment that the call is stopped. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      work.then(resolve, reject);
      if (this.signal.aborted) reject(this.signal.reason);
      this.signal.addEventListener('abort', () => reject(this.signal.reason));
    });
  }

  stop(reason: CommandError): void {
    this.abortController.abort(reason);
  }

  /** Aborts the call's leftover work, so that no input is sent after the answer. */
  finish(): void {
    clearTimeout(this.timer);
    this.stop(new CommandError('timeout', 'The call is over.'));
    if (running.get(this.call.callId) === this) running.delete(this.call.callId);
  }
}

export function runningCalls(): RunningCall[] {
  return [...running.values()];
}

export function cancelCall(callId: number): void {
  running.get(callId)?.stop(new CommandError('timeout', 'The call was cancelled.'));
}
