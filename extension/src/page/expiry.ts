// Deadlines of page calls. A frozen page runs its queued calls when it resumes, possibly after they have timed out.
import { CommandError } from '../protocol/failure';

const STEPS_PER_CHECK = 256;

let currentDeadline = Infinity;
let isComputing = false;
let steps = 0;

/** Records the deadline of the call that is starting, and throws if it has passed. */
export function beginCall(expiresAt: number): void {
  currentDeadline = expiresAt;
  expiryCheck()();
}

/**
 * Returns a function that throws once the current call's deadline has passed. For a call that waits before it changes
 * the page: get the function before the first `await`, and call it before the change.
 */
export function expiryCheck(): () => void {
  const expiresAt = currentDeadline;
  return () => {
    if (Date.now() > expiresAt) throw new CommandError('page_unresponsive', 'The page answered too late. Try again.');
  };
}

/** Runs the synchronous part of a call, during which `stopIfExpired` may throw. */
export function runWithDeadline<T>(work: () => T): T {
  isComputing = true;
  try {
    return work();
  } finally {
    isComputing = false;
  }
}

/** Call at each step of a DOM traversal, so that a call which has timed out stops blocking the page. */
export function stopIfExpired(): void {
  if (isComputing && ++steps % STEPS_PER_CHECK === 0) expiryCheck()();
}
