import { holdsValue } from '../../../common/fill/compare';
import { clip } from '../../../common/outline-line';
import { CommandError } from '../../../protocol/failure';
import type { Submission } from '../../../protocol/page-calls/fill';
import { describeElement } from '../../reading/describe';
import { flatAncestors, focusedElement } from '../../reading/flat-tree';
import { maskAndTidy } from '../../reading/masking';
import { elementOf, refOf } from '../../refs';
import { isTextField } from '../../secrets/controls';
import { isSecretField } from '../../secrets/fields';
import { actionSignal } from '../action-watch';
import { isDisabled, isSubmitButton } from '../control-state';
import { fieldOrReplacement } from './replaced-fields';
import { describeButtonUsed, submitButtonFor } from './submit-button';

// Decides how to submit a field's form, and observes whether the form was submitted with the typed text.

let observeSubmission = (): Submission => ({ wasSubmitted: false, wasBlocked: false });

/**
 * Chooses between a click on a button and Enter in the field. For Enter, also focuses the field.
 *
 * @param avoidsEnter whether Enter would select a suggestion
 */
export function planSubmit(ref: string, avoidsEnter: boolean): { button?: string; note?: string } {
  const field = fieldOrReplacement(ref) ?? elementOf(ref);
  const form = (field as HTMLInputElement).form ?? flatAncestors(field).find((each) => each instanceof HTMLFormElement);
  // `form.elements` leaves out image buttons.
  const candidates = form ? [...(form.getRootNode() as ParentNode).querySelectorAll('button, input')] : [];
  const buttons = candidates.filter((each) => isSubmitButton(each) && each.form === form);
  const [defaultButton] = buttons;
  const isLine = field instanceof HTMLInputElement && isTextField(field);
  watchSubmission(field, form);
  // Enter does nothing while the default button is disabled. A click waits for the button, and reports the failure.
  const button =
    defaultButton && (!isLine || avoidsEnter || isDisabled(defaultButton)) && submitButtonFor(field, buttons);
  if (button) return { button: refOf(button), note: describeButtonUsed(button, buttons) };
  if (!isTextField(field) || avoidsEnter) {
    const why = avoidsEnter ? ', and Enter would take the highlighted suggestion instead of the text' : '';
    throw new CommandError(
      'not_actionable',
      form
        ? `The form of ${describeElement(field)} has no submit button${why}. Click the button that sends it.`
        : `${describeElement(field)} is in no form${why}. If a button sends its value, click that.`,
    );
  }
  if (focusedElement() !== field) field.focus();
  // If the page does not submit on Enter, the key must not add a line to the value.
  const keepValue = (event: InputEvent) => event.inputType === 'insertLineBreak' && event.preventDefault();
  if (field instanceof HTMLTextAreaElement)
    field.addEventListener('beforeinput', keepValue, { signal: actionSignal() });
  return { note: describeButtonUsed(defaultButton, buttons, true) };
}

export const readSubmission = () => observeSubmission();

/** On Enter or blur a page may replace the text with a suggestion. This blocks the submission if that happens. */
function watchSubmission(field: Element, form: Element | undefined): void {
  const textNow = () => (field instanceof HTMLInputElement && !isSecretField(field) ? field.value : '');
  const text = textNow();
  const replacement = () =>
    text === '' || textNow() === '' || holdsValue(textNow(), text)
      ? undefined
      : `The page put ${JSON.stringify(clip(maskAndTidy(textNow()), 200))} in place of the text of ${describeElement(field)}`;
  let seen: Submission | undefined;
  const onSubmit = (event: Event) => {
    const replaced = event.target === form ? replacement() : undefined;
    seen = { wasSubmitted: !replaced, wasBlocked: Boolean(replaced), replacement: replaced };
    if (!replaced) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  (form ?? document).getRootNode().addEventListener('submit', onSubmit, { capture: true, signal: actionSignal() });
  // A script can also send the text with no submit event.
  const onNavigate = (event: NavigateEvent) => {
    const replaced = !seen && event.cancelable && !event.destination.sameDocument && replacement();
    if (!replaced) return;
    seen = { wasSubmitted: false, wasBlocked: true, replacement: replaced };
    event.preventDefault();
  };
  navigation.addEventListener('navigate', onNavigate, { signal: actionSignal() });
  const state = () => field.checkVisibility() && (field as HTMLInputElement).value;
  const before = state();
  const hasTarget = form?.matches('[target], :has([formtarget])') || document.querySelector('base[target]');
  observeSubmission = () => ({
    ...(seen ?? { wasSubmitted: false, wasBlocked: false, replacement: replacement() }),
    hadNoEffect: state() === before && !hasTarget,
  });
}
