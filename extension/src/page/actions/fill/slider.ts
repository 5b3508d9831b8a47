import { numberIn } from '../../../common/fill/compare';
import type { KeyPair, SliderState } from '../../../protocol/page-calls/fill';
import { flatAncestors, flatContains, focusedElement } from '../../reading/flat-tree';
import { maskAndTidy } from '../../reading/masking';
import { roleOf } from '../../reading/roles';
import { elementOf } from '../../refs';
import { nextFrame, pollEachFrame } from '../timing';
import { focusAndGuardKeys } from './typing';

// Reads the state of sliders and spin buttons, which the worker moves with arrow keys.

/** How long to wait for a control to render the effect of a key. */
const MOVE_TIMEOUT_MS = 400;

const valueNowOf = (control: Element) =>
  control instanceof HTMLInputElement ? control.value : (control.ariaValueNow ?? control.textContent);

export const valueTextOf = (control: Element) =>
  control.ariaValueText ?? (control.textContent.trim() || valueNowOf(control));

/** Prefers a numeric `aria-valuetext`, since `aria-valuenow` may then be only the index of the step. */
export const numberTextOf = (control: Element) =>
  numberIn(control.ariaValueText) === undefined ? valueNowOf(control) : valueTextOf(control);

/** Focuses a control, and returns the pairs of keys that may move it, the more likely pair first. */
export function beginSliding(ref: string): { pairs: KeyPair[]; state: SliderState } {
  const control = elementOf(ref);
  focusAndGuardKeys(control, /^Arrow/);
  const verticalKeys: KeyPair = ['ArrowUp', 'ArrowDown'];
  const horizontalKeys: KeyPair = ['ArrowRight', 'ArrowLeft'];
  // A toolbar or menu uses the arrow keys along its own axis to move the focus.
  const bar = flatAncestors(control).find((each) => /^(toolbar|menubar|menu)$/.test(each.role ?? ''));
  const isVerticalBar = bar && (bar.ariaOrientation ?? (bar.role === 'menu' ? 'vertical' : '')) === 'vertical';
  const isVertical =
    roleOf(control) === 'spinbutton' || control.ariaOrientation === 'vertical' || (bar !== undefined && !isVerticalBar);
  return {
    pairs: isVertical ? [verticalKeys, horizontalKeys] : [horizontalKeys, verticalKeys],
    state: stateOf(control),
  };
}

/** Waits until the control leaves `position`, loses the focus or times out, and returns its state. */
export async function sliderState(ref: string, position: string): Promise<SliderState> {
  await nextFrame();
  const hasReacted = (state: SliderState) => state.position !== position || !state.hasFocus;
  await pollEachFrame(() => hasReacted(stateOf(elementOf(ref))), MOVE_TIMEOUT_MS);
  return stateOf(elementOf(ref));
}

function stateOf(control: Element): SliderState {
  const focused = focusedElement();
  const text = maskAndTidy(valueTextOf(control));
  return {
    number: numberIn(numberTextOf(control)),
    text,
    position: `${maskAndTidy(valueNowOf(control))} ${text}`,
    hasFocus: Boolean(focused && flatContains(control, focused)),
  };
}
