import { DocumentGone, type PageDocument } from '../../documents';
import type { Input } from '../../driver/input';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';

/**
 * Presses Enter, and releases it unless the press has sent a form. A person's release comes after the page has begun
 * to leave. An earlier one makes some pages take their form for unsaved again, and ask before leaving.
 *
 * @param send resolves to false if it is unknown whether the input arrived
 */
export async function pressEnter(
  action: Action,
  document: PageDocument,
  send: (...inputs: Input[]) => Promise<boolean>,
): Promise<boolean> {
  const [down, up] = keystroke('Enter') as [Input, Input];
  if (!(await send(down))) return false;
  const isLeaving = await action
    .callPage(document, 'isSendingForm')
    .catch((error) => error instanceof DocumentGone || Promise.reject(error));
  return isLeaving || action.sendInputs(up);
}
