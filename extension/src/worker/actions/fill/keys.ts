import { CommandError } from '../../../protocol/failure';
import type { PageDocument } from '../../documents';
import type { Input } from '../../driver/input';
import type { Action } from '../action';

/**
 * Sends keys to a document, as `Action.sendInputs` does. Chrome gives keys to whichever frame has the focus, and a
 * page can move that to a site which is not granted, so none are sent once the focus is in another frame.
 */
export async function sendKeys(action: Action, document: PageDocument, ...inputs: Input[]): Promise<boolean> {
  if (isOnlyDocument(action)) return action.sendInputs(...inputs);
  const checks = [action.callPage(document, 'keepsKeys')];
  for (let frame = document.parent; frame; frame = frame.document.parent) {
    checks.push(action.callPage(frame.document, 'hasFocus', frame.ref));
  }
  if ((await Promise.all(checks)).includes(false)) {
    throw new CommandError(
      'not_actionable',
      'The page moved the focus into another frame, so the remaining keys were not sent. Look at the page.',
    );
  }
  return action.sendInputs(...inputs);
}

/** Whether the tab has a single document, so that the focus cannot move to another frame. */
export function isOnlyDocument(action: Action): boolean {
  return action.tab.loads.hasOneDocument && !action.hasNewDocument;
}
