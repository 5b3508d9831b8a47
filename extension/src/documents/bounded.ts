import type { Visit } from '../policy/visit';
import { CommandError } from '../protocol/failure';

/** Short enough that a frozen page is reported within ten seconds. */
export const PATIENCE_MS = 8000;

/** Settles as `work` does, unless the visit is stopped or `patienceMs` passes first. */
export function bounded<T>(visit: Visit, patienceMs: number, work: Promise<T>): Promise<T> {
  const { signal } = visit;
  const { promise: interrupted, reject } = Promise.withResolvers<never>();
  const stop = () => reject(signal.reason);
  const timer = setTimeout(() => reject(unresponsive()), patienceMs);
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);
  return Promise.race([interrupted, work]).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  });
}

export function unresponsive(): CommandError {
  return new CommandError(
    'page_unresponsive',
    'The page did not answer: its scripts are busy or frozen. Try again in a moment, reload it with browser_navigate, or close it.',
  );
}
