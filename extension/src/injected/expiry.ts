// A frozen page runs its queued calls when it thaws, which may be after their callers have been answered.
import { CommandError } from '../protocol/failure';

let latest = Infinity;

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
