import { CommandError } from '../../../protocol/failure';
import { elementOf, refOf } from '../../refs';
import { isTextField } from '../../secrets/controls';
import { describeElement } from '../../seeing/describe';
import { flatAncestors, focusedElement } from '../../seeing/flat-tree';
import { isDisabled, isSubmitButton } from '../state';
import { whileWatching } from '../watch';
import { fieldOrHeir } from './heirs';

let submitted = false;

/** Says how the form of a field is submitted: by a click on a button, or by Enter in the field, which gets the focus. */
export function planSubmit(ref: string): { button?: string } {
  const field = fieldOrHeir(ref) ?? elementOf(ref);
  const form = (field as HTMLInputElement).form ?? flatAncestors(field).find((each) => each instanceof HTMLFormElement);
  const button = [...(form?.elements ?? [])].find(isSubmitButton);
  const isLine = field instanceof HTMLInputElement && isTextField(field);
  // Enter does nothing while the default button is disabled. A click waits for it, and says so.
  if (button && (!isLine || isDisabled(button))) return { button: refOf(button) };
  if (!isTextField(field)) {
    throw new CommandError(
      'not_actionable',
      `The form of ${describeElement(field)} has no submit button. Click the button that sends it.`,
    );
  }
  if (focusedElement() !== field) field.focus();
  submitted = false;
  const note = () => {
    submitted = true;
  };
  (form ?? document).getRootNode().addEventListener('submit', note, { capture: true, signal: whileWatching() });
  return {};
}

/** Whether a form has been submitted since Enter was planned. */
export const wasSubmitted = () => submitted;
