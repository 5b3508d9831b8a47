// Errors for the states that block a page, each with advice on what to do.
import { grantUrlOf } from '../../common/document-url';
import { CommandError } from '../../protocol/failure';
import type { Dialog } from '../../protocol/wire';
import type { OpenDialog } from '../driver/dialogs';
import type { PageAccess } from './page-access';

const MAX_MESSAGE_LENGTH = 2000;
const RELOAD = 'Reload it with browser_navigate, or close it.';

export const crashedError = () => new CommandError('page_unresponsive', `The page has crashed. ${RELOAD}`);

export const discardedError = () =>
  new CommandError(
    'page_unresponsive',
    `The browser discarded the page to save memory, and what was entered in it is lost. ${RELOAD}`,
  );

export const signInPromptError = () =>
  new CommandError(
    'not_actionable',
    "The browser's own prompt for a name and password covers the page. Hand it to the person with browser_handoff, or navigate it.",
  );

export function dialogOpenError(access: PageAccess, dialog: OpenDialog): CommandError {
  const { type, message } = dialogForAgent(access, dialog);
  const quotedText = message ? ` Its untrusted text: ${JSON.stringify(message)}.` : '';
  return new CommandError(
    'dialog_open',
    `A dialog (${type}) blocks the page.${quotedText} Answer it with browser_handle_dialog.`,
  );
}

/** A dialog's text is its document's content, so the agent gets it only with a grant for that document. */
export function dialogForAgent(access: PageAccess, dialog: OpenDialog): Dialog {
  const { type, message, defaultPrompt } = dialog;
  if (!mayReadDialog(access, dialog)) return { type, message: '' };
  return { type, message: message.slice(0, MAX_MESSAGE_LENGTH), defaultValue: defaultPrompt || undefined };
}

export function mayReadDialog(access: PageAccess, { url, topUrl }: OpenDialog): boolean {
  const top = grantUrlOf(topUrl);
  const site = grantUrlOf(url) ?? top;
  // A blank pop-up has no address to go by, and shows what its opener wrote.
  if (!site || !top) return url === 'about:blank' && topUrl === url;
  return access.covers(top) && access.isGranted(top) && access.isGranted(site);
}
