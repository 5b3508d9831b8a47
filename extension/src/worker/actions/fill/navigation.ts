import { CommandError } from '../../../protocol/failure';
import type { Action } from '../action';
import { settle } from '../settle';

/** How long a page gets to decide on a navigation, from a timer or after a request. */
const NAVIGATION_START_TIMEOUT_MS = 1000;
/** Time reserved for replying with the fields that are set. */
const REPLY_RESERVE_MS = 1000;

/**
 * Waits for a navigation that an input started, so that no input goes to an unloading document. Throws on timeout.
 * @param settlesFirst whether the page may start the navigation later, from a timer or after a request
 */
export async function awaitNavigation(action: Action, settlesFirst: boolean): Promise<void> {
  const loading = () => action.tab.loads.busyUntil(action.loadsSince);
  if (settlesFirst) await settle(action, NAVIGATION_START_TIMEOUT_MS);
  if (await action.waitWhileBusy(loading, performance.now() + action.access.remainingMs() - REPLY_RESERVE_MS)) return;
  throw new CommandError(
    'timeout',
    'A field sent the page to another document, which is still loading. Look at the page before going on.',
  );
}
