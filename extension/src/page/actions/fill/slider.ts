import { numberIn } from '../../../common/fill/compare';
import type { KeyPair, SliderState } from '../../../protocol/page-calls/fill';
import { flatAncestors, flatContains, focusedElement } from '../../reading/flat-tree';
import { tidy } from '../../reading/masking';
import { roleOf } from '../../reading/roles';
import { elementOf } from '../../refs';
import { firstFound, nextFrame } from '../timing';
import { focusAndFence } from './typing';

/** How long a control gets to draw the effect of a key. */
const MOVING_MS = 400;

const valueNowOf = (control: Element) =>
  control instanceof HTMLInputElement ? control.value : (control.ariaValueNow ?? control.textContent);

export const valueTextOf = (control: Element) =>
  control.ariaValueText ?? (control.textContent.trim() || valueNowOf(control));

/** A control that shows a bare number may keep only the index of its step in `aria-valuenow`. */
export const numberTextOf = (control: Element) =>
  numberIn(control.ariaValueText) === undefined ? valueNowOf(control) : valueTextOf(control);

/** Gives a control the focus, and returns the pairs of keys that may move it, the likelier first. */
export function beginSliding(ref: string): { pairs: KeyPair[]; state: SliderState } {
  const control = elementOf(ref);
  focusAndFence(control, /^Arrow/);
  const upright: KeyPair = ['ArrowUp', 'ArrowDown'];
  const level: KeyPair = ['ArrowRight', 'ArrowLeft'];
  // A toolbar or menu keeps the keys along its own direction for moving the focus.
  const bar = flatAncestors(control).find((each) => /^(toolbar|menubar|menu)$/.test(each.role ?? ''));
  const isUprightBar = bar && (bar.ariaOrientation ?? (bar.role === 'menu' ? 'vertical' : '')) === 'vertical';
  const isUpright =
    roleOf(control) === 'spinbutton' || control.ariaOrientation === 'vertical' || (bar !== undefined && !isUprightBar);
  return { pairs: isUpright ? [upright, level] : [level, upright], state: stateOf(control) };
}

/** The state once the control has left a position, or has had the time to. */
export async function sliderState(ref: string, position: string): Promise<SliderState> {
  await nextFrame();
  const hasAnswered = (state: SliderState) => state.position !== position || !state.hasFocus;
  await firstFound(() => hasAnswered(stateOf(elementOf(ref))), MOVING_MS);
  return stateOf(elementOf(ref));
}

function stateOf(control: Element): SliderState {
  const focused = focusedElement();
  const text = tidy(valueTextOf(control));
  return {
    number: numberIn(numberTextOf(control)),
    text,
    position: `${tidy(valueNowOf(control))} ${text}`,
    hasFocus: Boolean(focused && flatContains(control, focused)),
  };
}
