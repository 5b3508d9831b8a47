import { CommandError, isCode } from '../../../protocol/failure';
import { DocumentGone } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import { SUBMIT } from '../action';
import { clickOn } from '../click';
import { pressEnter } from '../keys/enter';
import { settle } from '../settle';
import { Effects } from './effects';
import { ignoreDocumentGone, type PlannedField, wasSentAsCode } from './field';
import { sendKeys } from './keys';
import { dropCompletion } from './text';

const AUTO_SUBMITTED_NOTE = 'The page sent the value by itself, so it was not submitted again.';
const NO_EFFECT_NOTE =
  'The page caught the submission, and no request or navigation followed. If it has not taken the value, click the button that sends it.';

export interface Submitted {
  byEnter: boolean;
  effects: Effects;
}

/** Dismisses suggestions that Enter would submit instead of the field's text. True if one remains. */
export async function dismissSuggestions(action: Action, { document, plan, field }: PlannedField): Promise<boolean> {
  if (!plan.maySuggest || !('ref' in plan)) return false;
  const { ref } = plan;
  await settle(action);
  await dropCompletion(action, { document, ref }, field.values[0] ?? '');
  if (!(await action.callPage(document, 'highlightedSuggestion', ref))) return false;
  await action.callPage(document, 'expectEscape', ref);
  await sendKeys(action, document, ...keystroke('Escape'));
  await settle(action);
  return Boolean(await action.callPage(document, 'highlightedSuggestion', ref));
}

/** Submits the form of the last field. Returns nothing if there was none left to submit. */
export async function submitFrom(
  action: Action,
  last: PlannedField,
  avoidsEnter: boolean,
): Promise<Submitted | undefined> {
  const { document, plan } = last;
  const ref = plan.expected.at(-1)?.ref;
  if (!ref) return undefined;
  if (wasSentAsCode(last)) {
    action.notes.push(AUTO_SUBMITTED_NOTE);
    return undefined;
  }
  const effects = new Effects(action);
  try {
    const { button, note } = await action.callPage(document, 'planSubmit', ref, avoidsEnter);
    if (note) action.notes.push(note);
    await action.awaitPage(() => action.reportTarget(SUBMIT, 'press', { document, ref: button ?? ref }));
    if (button) await clickOn(action, { document, ref: button });
    else if (!(await pressEnter(action, document, (down) => sendKeys(action, document, down)))) {
      throw new CommandError(
        'outcome_unknown',
        'Enter may or may not have arrived. Look at the page before trying again.',
      );
    }
    return { byEnter: !button, effects };
  } catch (error) {
    if (!isCode(error, 'stale_ref')) throw error;
    if (error instanceof DocumentGone && effects.sentInput) return undefined;
    action.warn('The page took the last field away as it was filled, so nothing was submitted from it.');
  }
  return undefined;
}

/** Fails if the page took another text than the field's, and notes a submission that sent nothing. */
export async function confirmSubmission(action: Action, { document }: PlannedField, { byEnter, effects }: Submitted) {
  if (action.hasNewDocument && !action.watched.has(document.documentId) && effects.requestedOrNavigated) return;
  const outcome = await action.callPage(document, 'readSubmission').catch(ignoreDocumentGone);
  if (!outcome) return;
  if (outcome.wasSubmitted) {
    if (outcome.hadNoEffect && !effects.mayHaveReachedServer) action.notes.push(NO_EFFECT_NOTE);
    return;
  }
  const { replacement, wasBlocked } = outcome;
  if (wasBlocked) throw new CommandError('value_not_set', `${replacement}, so the form was not submitted.`);
  if (replacement)
    throw new CommandError('outcome_unknown', `${replacement}, and may have used that. Look at the page.`);
  // Enter does nothing in a text area, or in a form with several fields and no submit button.
  if (!byEnter || effects.mayHaveReachedServer) return;
  action.notes.push(
    'Enter was pressed, but no form was submitted and no request or navigation followed. If the page has not taken the value, click the button that sends it.',
  );
}
