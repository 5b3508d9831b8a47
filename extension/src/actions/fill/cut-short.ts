import { DocumentGone, type Target } from '../../documents';
import { CommandError } from '../../protocol/failure';
import type { Action } from '../action';
import { clickOn } from '../click';

/** A document that goes while inputs are still to come did not get the whole value. */
export function cutShort(error: unknown): never {
  if (!(error instanceof DocumentGone)) throw error;
  throw new CommandError(
    'outcome_unknown',
    'The page went to another document before the whole value was entered. Look at it.',
  );
}

/** The click that gives a control its value. The document may go by it, but not before it. */
export async function clickToDecide(action: Action, target: Target): Promise<void> {
  const before = action.inputsSent;
  await clickOn(action, target).catch((error) =>
    action.inputsSent > before ? Promise.reject(error) : cutShort(error),
  );
}
