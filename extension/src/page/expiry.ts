// A frozen page runs its queued calls when it thaws, which may be after their callers have been answered.
import { CommandError } from '../protocol/failure';

const STEPS_PER_CHECK = 256;

let latest = Infinity;
let isComputing = false;
let steps = 0;

/** Notes until when the call that is starting may work, and throws if that time is over. */
export function beginCall(expiresAt: number): void {
  latest = expiresAt;
  expiryCheck()();
}

/** For a call that waits before it changes the page. Taken before the first `await`, it throws once that call is late. */
export function expiryCheck(): () => void {
  const expiresAt = latest;
  return () => {
    if (Date.now() > expiresAt) throw new CommandError('page_unresponsive', 'The page answered too late. Try again.');
  };
}

/** Runs the part of a call before its first `await`, in which `stopIfExpired` may end it. */
export function withinExpiry<T>(work: () => T): T {
  isComputing = true;
  try {
    return work();
  } finally {
    isComputing = false;
  }
}

/** For each step of a walk through the page, so that one which nobody waits for any more does not block the page. */
export function stopIfExpired(): void {
  if (isComputing && ++steps % STEPS_PER_CHECK === 0) expiryCheck()();
}
