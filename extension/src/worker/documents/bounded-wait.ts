import { CommandError } from '../../protocol/failure';
import { attachedTab } from '../driver/debugger';
import { recallDialog } from '../driver/dialogs';
import { answersInterrupt, isPrintDialogOpen } from '../driver/responsiveness';
import { isLarge, sizeError } from '../state/page-sizes';
import { pageOfTab, pagesOf } from '../state/pages';
import { crashedError, dialogOpenError } from './blockers';
import type { PageAccess } from './page-access';

/** Short enough that a frozen page is reported within ten seconds. */
export const PAGE_TIMEOUT_MS = 8000;

/** The timeout for a read. Reading part of a large page is the agent's last resort, so it gets all remaining time. */
export function readTimeoutFor(access: PageAccess, isPart: boolean): number {
  return isPart && isLarge(access.tabId) ? Math.max(access.remainingMs(), 0) : PAGE_TIMEOUT_MS;
}

/** Awaits `work`, but rejects if the call is cancelled, a dialog blocks the page or `timeoutMs` passes. */
export function boundedWait<T>(access: PageAccess, timeoutMs: number, work: Promise<T>): Promise<T> {
  const { signal, tabId } = access;
  const { promise: interrupted, reject } = Promise.withResolvers<never>();
  const done = new AbortController();
  const tab = attachedTab(tabId);
  const check = () => {
    if (signal.aborted) reject(signal.reason);
    else if (tab?.dialog) reject(dialogOpenError(access, tab.dialog));
  };
  const cause = async () => {
    // The dialog may have opened before the worker restarted.
    const dialog = await recallDialog(tabId);
    return dialog ? dialogOpenError(access, dialog) : unresponsiveError(tabId);
  };
  const timer = setTimeout(() => cause().then(reject, reject), timeoutMs);
  check();
  signal.addEventListener('abort', check, { signal: done.signal });
  tab?.onChange(done.signal, check);
  return Promise.race([interrupted, work]).finally(() => {
    clearTimeout(timer);
    done.abort();
  });
}

/** The error for a page that did not answer in time, with the cause as far as it is known. */
export async function unresponsiveError(tabId: number): Promise<CommandError> {
  const because = (cause: string) => new CommandError('page_unresponsive', `The page did not answer: ${cause}`);
  const tab = attachedTab(tabId);
  if (tab?.crashed) return crashedError();
  if (tab?.loads.destination) {
    return because('it is waiting for the server to send its next document. Use browser_wait_for, or navigate it.');
  }
  // A page and its pop-ups can share a process, which a dialog in any of them stops.
  const page = pageOfTab(tabId);
  const blocker =
    page && pagesOf(page.agentId).find((each) => each.rootId === page.rootId && attachedTab(each.tabId)?.dialog);
  if (blocker) return because(`a dialog is open in page ${blocker.id}. Answer it with browser_handle_dialog.`);
  const tooLarge = sizeError(tabId);
  if (tooLarge) return tooLarge;
  if (await isPrintDialogOpen()) {
    return because(
      'the browser has a print dialog open, which stops the page that asked for it. Close that page or navigate it, or hand it to the person.',
    );
  }
  if (tab && !(await answersInterrupt(tab))) {
    return because(
      'the browser is still loading or drawing it, as with a page that is too large or a machine that is busy. Try again in a moment, with ref or find.',
    );
  }
  return because(
    'its scripts are busy or frozen. Try again in a moment, reload it with browser_navigate, or close it.',
  );
}
