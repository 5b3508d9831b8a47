import { focusedElement } from '../../reading/flat-tree';
import { isHiddenBox } from '../../reading/hidden-text';
import { elementOf } from '../../refs';
import { nextFrame } from '../timing';
import { normalizedValue } from './native-inputs';
import { focusAndGuardKeys } from './typing';

/**
 * Sets a range input one step away from a value, and returns the key that takes the last step. Returns undefined, and
 * leaves the value unchanged, if no key leads there.
 */
export async function setOneStepAway(ref: string, value: string): Promise<'ArrowUp' | 'ArrowDown' | undefined> {
  const input = elementOf(ref) as HTMLInputElement;
  const probe = input.cloneNode() as HTMLInputElement;
  const wanted = normalizedValue(input, value);
  probe.value = wanted ?? '';
  input.focus();
  if (probe.value !== wanted || probe.step === 'any' || focusedElement() !== input) return undefined;
  probe.stepDown();
  const isLowest = probe.value === wanted;
  if (isLowest) probe.stepUp();
  focusAndGuardKeys(input, /^Arrow/);
  input.value = probe.value;
  // A custom slider handles the key from its own state, so it needs an input event for this value first.
  if (isHiddenBox(input)) {
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    await nextFrame();
  }
  return isLowest ? 'ArrowDown' : 'ArrowUp';
}
