import { grantUrlOf, originOf } from '../../common/document-url';
import { CommandError } from '../../protocol/failure';
import type { HandleDialog } from '../../protocol/wire';
import { topDocument } from '../documents';
import { mayReadDialog } from '../documents/blockers';
import { onPageEvent } from '../driver/page-events';
import { restoreFocus } from '../windows/focus';
import type { Action } from './action';

/** How long a navigation may take to resume after its leave-page prompt is accepted. */
const LEAVE_TIMEOUT_MS = 1000;

/** Accepts or dismisses the page's open JavaScript dialog. */
export async function handleDialog(action: Action, { accept, promptText }: HandleDialog): Promise<void> {
  const { tab, access } = action;
  const { dialog } = tab;
  if (!dialog) {
    // Check access first: even the absence of a dialog is information about the page.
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
    // Dismissing an ungranted frame's dialog agrees to nothing and unblocks the page, so it needs no grant.
    if (accept) await access.requireGrant(grantUrlOf(dialog.url) ?? dialog.topUrl);
  }
  // Also wait for the earlier navigation that the dialog blocked.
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
  onPageEvent(tab, ended, 'leavePromptOpened', () => restoreFocus(tab.id, tab.id).catch(() => {}));
}

const noDialogError = () =>
  new CommandError(
    'invalid_argument',
    'No dialog is open on this page. One that the page draws itself is answered with browser_click.',
  );
