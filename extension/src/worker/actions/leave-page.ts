import { isCode } from '../../protocol/failure';
import { topOf } from '../documents';
import { dialogOpenError, mayReadDialog } from '../documents/blockers';
import { stopLoading } from '../driver/navigation';
import { waitForIdleScripts } from '../driver/responsiveness';
import { chromeEvents } from '../driver/subscriptions';
import { pageById } from '../state/pages';
import type { Action } from './action';

/** A page that takes longer to evaluate a trivial expression is stuck in a script. */
const PROBE_TIMEOUT_MS = 1000;
const BLANK_PAGE_TIMEOUT_MS = 3000;

/**
 * Prepares a tab in any state for a navigation. Resolves to true if it had to load about:blank first, which is needed
 * when Chrome refuses the debugger on the current page or a script is stuck.
 */
export async function prepareToNavigate(action: Action): Promise<boolean> {
  const { tab, access } = action;
  const blanked = await tab.attach().then(
    async () => {
      if (!tab.loads.showsCertificateWarning) return false;
      await goToBlankPage(action);
      // The debugger learns of the blank page later, and Chrome refuses its commands until then.
      await action.waitWhileBusy(
        () => (tab.loads.failure ? Infinity : tab.loads.busyUntil(0)),
        performance.now() + BLANK_PAGE_TIMEOUT_MS,
      );
      action.commitsAtStart = tab.loads.commits;
      return true;
    },
    async (refusal) => {
      const top = await topOf(access);
      const isBrowserPage = top.kind === 'error_page' || (top.kind === 'outside' && top.origin !== 'about:blank');
      if (!isBrowserPage) throw refusal;
      await goToBlankPage(action);
      await tab.attach();
      return true;
    },
  );
  if (await unblock(action)) return blanked;
  // Extensions may not end a script, and a document of the same site would go to the stuck process.
  await goToBlankPage(action);
  action.commitsAtStart = tab.loads.commits;
  return true;
}

async function goToBlankPage(action: Action): Promise<void> {
  const { promise: committed, resolve } = Promise.withResolvers<void>();
  const done = new AbortController();
  chromeEvents.committed.listen(done.signal, ({ tabId, frameId }) => {
    if (tabId === action.tab.id && frameId === 0) resolve();
  });
  const go = () => chrome.tabs.update(action.tab.id, { url: 'about:blank' }).then(() => committed);
  await action.awaitPage(go, BLANK_PAGE_TIMEOUT_MS).finally(() => done.abort());
}

/** Answers the dialogs that the agent may not read, and stops what is pending. False if the page stays stuck. */
async function unblock(action: Action): Promise<boolean> {
  const { tab, access } = action;
  const answerHidden = () => {
    if (!tab.dialog || mayReadDialog(access, tab.dialog)) return;
    tab.answerDialog(tab.dialog.type === 'beforeunload').catch(() => {});
  };
  answerHidden();
  tab.onChange(action.ended, answerHidden);
  if (tab.dialog) throw dialogOpenError(access, tab.dialog);
  if (tab.crashed) return true;
  // A tab that was just made has no script to be stuck in, and is slow to answer only while its process starts.
  const page = pageById(access.pageId);
  if (page?.urls.length === 0 && !page.openerId && !page.shared) {
    await action.awaitPage(() => tab.ensureReady(), access.remainingMs());
    return true;
  }
  // While a navigation is pending, Chrome holds back every message to the page.
  if (tab.loads.destination) await stopLoading(tab);
  const probe = () => tab.ensureReady().then(() => waitForIdleScripts(tab));
  return action.awaitPage(probe, PROBE_TIMEOUT_MS).then(
    () => true,
    (error) => {
      if (!isCode(error, 'page_unresponsive')) throw error;
      return tab.crashed;
    },
  );
}
