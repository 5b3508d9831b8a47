import { focusedElement } from '../../reading/flat-tree';
import { isHiddenBox } from '../../reading/hidden-text';
import { elementOf } from '../../refs';
import { nextFrame } from '../timing';
import { spelled } from './native-inputs';
import { focusAndFence } from './typing';

/**
 * Puts a range input one step from a value, and returns the key that takes the last step. Returns nothing, with
 * the input as it was, if no key leads there.
 */
export async function setOneStepAway(ref: string, value: string): Promise<'ArrowUp' | 'ArrowDown' | undefined> {
  const input = elementOf(ref) as HTMLInputElement;
  const probe = input.cloneNode() as HTMLInputElement;
  const wanted = spelled(input, value);
  probe.value = wanted ?? '';
  input.focus();
  if (probe.value !== wanted || probe.step === 'any' || focusedElement() !== input) return undefined;
  probe.stepDown();
  const isLowest = probe.value === wanted;
  if (isLowest) probe.stepUp();
  focusAndFence(input, /^Arrow/);
  input.value = probe.value;
  // A page that draws a slider of its own answers the key from its own state, which must hear of this step.
  if (isHiddenBox(input)) {
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    await nextFrame();
  }
  return isLowest ? 'ArrowDown' : 'ArrowUp';
}
