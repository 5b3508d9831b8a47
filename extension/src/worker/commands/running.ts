import { CommandError } from '../../protocol/failure';
import type { Call } from '../../protocol/wire';
import { deadlineObjection, tooLate, workTimeLeft } from '../policy/deadline';
import type { Claim } from '../policy/guard';
import { objectionTo } from '../state/guard';
import { relayNow } from '../state/relay-clock';

const running = new Map<number, RunningCall>();

/** A call from its arrival to its answer: its deadline, what it relies on, and whether an input has gone. */
export class RunningCall {
  readonly claim: Claim;
  inputSent = false;
  /** True while it carries out a `navigate`. */
  navigates = false;
  private readonly stopper = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly call: Call) {
    this.claim = { agentId: call.agentId, drives: false, origins: new Set() };
    running.set(call.callId, this);
  }

  get signal(): AbortSignal {
    return this.stopper.signal;
  }

  remainingMs(): number {
    return workTimeLeft(this.call.deadline, relayNow());
  }

  untilDeadlineMs(): number {
    return this.call.deadline - relayNow();
  }

  /** Starts the countdown, once the clock can be trusted. */
  start(): void {
    this.timer = setTimeout(() => this.stop(tooLate()), this.untilDeadlineMs());
    this.check();
  }

  /** Adds to what the call relies on, and throws if it may not have that. */
  require(more: Partial<Pick<Claim, 'drives' | 'identityId' | 'pageId'>>): void {
    Object.assign(this.claim, more);
    this.check();
  }

  /** Throws unless the call may go on. It reads the wall clock, since timers stand still while a laptop sleeps. */
  check(): void {
    const late = deadlineObjection(this.call.deadline, relayNow());
    if (late) this.stop(late);
    this.recheck();
    this.signal.throwIfAborted();
  }

  recheck(): void {
    const objection = objectionTo(this.claim);
    if (objection) this.stop(objection);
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
    this.stopper.abort(reason);
  }

  /** Nothing that the call left behind may send an input after its answer. */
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
