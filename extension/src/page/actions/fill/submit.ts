import { took } from '../../../common/fill/compare';
import { clip } from '../../../common/outline-line';
import { CommandError } from '../../../protocol/failure';
import type { Submission } from '../../../protocol/page-calls/fill';
import { describeElement } from '../../reading/describe';
import { flatAncestors, focusedElement } from '../../reading/flat-tree';
import { tidy } from '../../reading/masking';
import { elementOf, refOf } from '../../refs';
import { isTextField } from '../../secrets/controls';
import { isSecretField } from '../../secrets/fields';
import { whileWatching } from '../action-watch';
import { isDisabled, isSubmitButton } from '../control-state';
import { fieldOrHeir } from './replaced-fields';
import { noteOnButton, submitButtonFor } from './submit-button';

let look = (): Submission => ({ wasSubmitted: false, wasHeldBack: false });

/**
 * Says how the form of a field is submitted: by a click on a button, or by Enter in the field, which gets the focus.
 *
 * @param avoidsEnter whether Enter would take a suggestion
 */
export function planSubmit(ref: string, avoidsEnter: boolean): { button?: string; note?: string } {
  const field = fieldOrHeir(ref) ?? elementOf(ref);
  const form = (field as HTMLInputElement).form ?? flatAncestors(field).find((each) => each instanceof HTMLFormElement);
  // A form's own list of its elements leaves out the buttons that are images.
  const candidates = form ? [...(form.getRootNode() as ParentNode).querySelectorAll('button, input')] : [];
  const buttons = candidates.filter((each) => isSubmitButton(each) && each.form === form);
  const [byEnter] = buttons;
  const isLine = field instanceof HTMLInputElement && isTextField(field);
  watchSubmission(field, form);
  // Enter does nothing while the default button is disabled. A click waits for it, and says so.
  const button = byEnter && (!isLine || avoidsEnter || isDisabled(byEnter)) && submitButtonFor(field, buttons);
  if (button) return { button: refOf(button), note: noteOnButton(button, buttons) };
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
  // An Enter that the page does not take as sending must not add a line to the value.
  const keepValue = (event: InputEvent) => event.inputType === 'insertLineBreak' && event.preventDefault();
  if (field instanceof HTMLTextAreaElement)
    field.addEventListener('beforeinput', keepValue, { signal: whileWatching() });
  return { note: noteOnButton(byEnter, buttons, true) };
}

export const submission = () => look();

/** A page may answer Enter, or the leaving of a field, by putting a suggestion in place of the text. */
function watchSubmission(field: Element, form: Element | undefined): void {
  const textNow = () => (field instanceof HTMLInputElement && !isSecretField(field) ? field.value : '');
  const text = textNow();
  const replacement = () =>
    text === '' || textNow() === '' || took(textNow(), text)
      ? undefined
      : `The page put ${JSON.stringify(clip(tidy(textNow()), 200))} in place of the text of ${describeElement(field)}`;
  let seen: Submission | undefined;
  const judge = (event: Event) => {
    const replaced = event.target === form ? replacement() : undefined;
    seen = { wasSubmitted: !replaced, wasHeldBack: Boolean(replaced), replacement: replaced };
    if (!replaced) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  (form ?? document).getRootNode().addEventListener('submit', judge, { capture: true, signal: whileWatching() });
  // A script can also send the text with no submit event.
  const judgeNavigation = (event: NavigateEvent) => {
    const replaced = !seen && event.cancelable && !event.destination.sameDocument && replacement();
    if (!replaced) return;
    seen = { wasSubmitted: false, wasHeldBack: true, replacement: replaced };
    event.preventDefault();
  };
  navigation.addEventListener('navigate', judgeNavigation, { signal: whileWatching() });
  const state = () => field.checkVisibility() && (field as HTMLInputElement).value;
  const before = state();
  const hasTarget = form?.matches('[target], :has([formtarget])') || document.querySelector('base[target]');
  look = () => ({
    ...(seen ?? { wasSubmitted: false, wasHeldBack: false, replacement: replacement() }),
    leftNoTrace: state() === before && !hasTarget,
  });
}
