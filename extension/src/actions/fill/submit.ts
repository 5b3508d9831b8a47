import { DocumentGone } from '../../documents';
import { CommandError, isCode } from '../../protocol/failure';
import { SUBMIT } from '../../recipes/deeds';
import { noteControl } from '../../recipes/recording';
import type { Action } from '../action';
import { clickOn } from '../click';
import { keystroke } from '../keys/chord';
import { Effects } from './effects';
import { type Planned, unlessGone, wasSentAsCode } from './field';
import { sendKeys } from './keys';

const SENT_ITSELF = 'The page sent the value by itself, so it was not submitted again.';

/** Submits the form of the last field. If that was done by Enter, returns the effects of the key. */
export async function submitFrom(action: Action, last: Planned): Promise<Effects | undefined> {
  const { document, plan } = last;
  const ref = plan.expected.at(-1)?.ref;
  if (!ref) return undefined;
  if (wasSentAsCode(last)) {
    action.notes.push(SENT_ITSELF);
    return undefined;
  }
  const effects = new Effects(action);
  try {
    const { button } = await action.ask(document, 'planSubmit', ref);
    await action.guard(() => noteControl(action, SUBMIT, 'press', { document, ref: button ?? ref }));
    if (button) await clickOn(action, { document, ref: button });
    else if (await sendKeys(action, document, ...keystroke('Enter'))) return effects;
    else
      throw new CommandError(
        'outcome_unknown',
        'Enter may or may not have arrived. Look at the page before trying again.',
      );
  } catch (error) {
    if (!isCode(error, 'stale_ref')) throw error;
    if (error instanceof DocumentGone && effects.sentInput) return undefined;
    action.notes.push('The page took the last field away as it was filled, so nothing was submitted from it.');
  }
  return undefined;
}

/** Enter does nothing in a text area, or in a form with several fields and no submit button. */
export async function noteIdleEnter(action: Action, { document }: Planned, enter: Effects): Promise<void> {
  if (enter.requestedOrNavigated || (await action.ask(document, 'wasSubmitted').catch(unlessGone)) !== false) return;
  action.notes.push(
    'Enter was pressed, but no form was submitted and no request or navigation followed. If the page has not taken the value, click the button that sends it.',
  );
}
