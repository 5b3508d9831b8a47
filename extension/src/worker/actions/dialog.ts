import { grantUrlOf, originOf } from '../../common/document-url';
import { CommandError } from '../../protocol/failure';
import type { HandleDialog } from '../../protocol/wire';
import { topDocument } from '../documents';
import { mayReadDialog } from '../documents/blockers';
import { onPageEvent } from '../driver/page-events';
import { putBack } from '../windows/focus';
import type { Action } from './action';

/** How long the navigation that a leave-page prompt held up may take to get going again. */
const LEAVE_TIMEOUT_MS = 1000;

export async function handleDialog(action: Action, { accept, promptText }: HandleDialog): Promise<void> {
  const { tab, access } = action;
  const { dialog } = tab;
  if (!dialog) {
    // Even that there is no dialog is something about the page.
    await topDocument(access);
    throw noDialogError();
  }
  if (!mayReadDialog(access, dialog)) {
    if (!access.covers(dialog.topUrl)) {
      throw new CommandError(
        'outside_identity',
        `The dialog is on ${originOf(dialog.topUrl)}, which the page's identity does not cover. browser_navigate dismisses it.`,
      );
    }
    await access.requireGrant(dialog.topUrl);
    // Dismissing a stranger's dialog agrees to nothing, and frees the page.
    if (accept) await access.requireGrant(grantUrlOf(dialog.url) ?? dialog.topUrl);
  }
  // The navigation that the dialog held up is this call's to wait for.
  action.loadsSince = 0;
  await action.runAsInput(async () => {
    await tab.answerDialog(accept, promptText ?? dialog.defaultPrompt).catch((error) => {
      throw /No dialog/.test(String(error)) ? noDialogError() : error;
    });
  });
  if (dialog.type !== 'beforeunload') return;
  if (!accept) return tab.loads.forget();
  const until = performance.now() + LEAVE_TIMEOUT_MS;
  await action.waitWhileBusy(() => (action.hasNewDocument ? 0 : until), until);
}

/** Chrome brings a tab forward for its own leave-page prompt, which the guard cannot replace in every case. */
export function keepInBackground({ tab, ended }: Action): void {
  onPageEvent(tab, ended, 'leavePromptOpened', () => putBack(tab.id, tab.id).catch(() => {}));
}

const noDialogError = () =>
  new CommandError(
    'invalid_argument',
    'No dialog is open on this page. One that the page draws itself is answered with browser_click.',
  );
