import { bestMatch, describeChoices } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import type { Toggle, ToggleState } from '../../../protocol/page-calls/fill';
import { flatAncestors } from '../../reading/flat-tree';
import { labelsOf, nameOf } from '../../reading/names';
import { roleOf } from '../../reading/roles';
import { refOf } from '../../refs';
import { pollEachFrame } from '../timing';
import { invalidValue, stateOfToggle } from './control';
import { describeOptions } from './options';
import { isShown } from './popups';
import { fieldOrReplacement } from './replaced-fields';

// Plans the clicks for checkboxes, radio buttons and switches, and reads their state.

/** How long to wait for a toggle to render the effect of a click. */
const TOGGLE_TIMEOUT_MS = 400;

/** A single toggle takes true or false. A group takes the labels of the toggles to turn on. */
export function planToggles(toggles: [Element, ...Element[]], values: string[]) {
  const [first] = toggles;
  const isRadio = (toggle: Element) => /radio/.test(roleOf(toggle));
  const state = toggles.length === 1 && values.length === 1 ? parseSwitch(values[0] ?? '') : undefined;
  let wanted: [Element, boolean][];
  let choiceNotes = describeChoices([], []);
  if (state !== undefined) {
    if (!state && isRadio(first) && stateOfToggle(first) === 'true')
      throw invalidValue(first, 'is turned off only by choosing another');
    wanted = [[first, state]];
  } else {
    const group = toggles.length === 1 && isRadio(first) ? radiosWith(first) : toggles;
    if (group.length === 1) throw invalidValue(first, 'takes "true" or "false"');
    const chosen = values.map((value) =>
      bestMatch(group, (each) => [nameOf(each, roleOf(each)), each.getAttribute('value') ?? ''], value),
    );
    if (chosen.includes(undefined)) {
      throw new CommandError(
        'value_not_set',
        `No choice has that label. ${describeOptions(group.map((each) => nameOf(each, roleOf(each))))}`,
      );
    }
    const labelled = chosen.flatMap((each) =>
      each ? { label: nameOf(each), value: each.getAttribute('value') ?? '' } : [],
    );
    choiceNotes = describeChoices(labelled, values);
    wanted = group
      .filter((each) => chosen.includes(each) || !isRadio(each))
      .map((each) => [each, chosen.includes(each)]);
  }
  return {
    kind: 'clicks' as const,
    ...choiceNotes,
    toggles: wanted.map(([toggle, on]): Toggle => ({ ref: refOf(toggle), wanted: String(on), ...stateOf(toggle) })),
    expected: wanted.map(([toggle, on]) => ({ ref: refOf(toggle), values: [String(on)] })),
  };
}

/**
 * Waits until a toggle leaves the state `from` or times out, and returns its state. Undefined if the toggle is gone.
 */
export async function toggleState(ref: string, from?: string): Promise<ToggleState | undefined> {
  const readState = () => {
    const toggle = fieldOrReplacement(ref);
    return toggle && stateOf(toggle);
  };
  await pollEachFrame(() => readState()?.state !== from, TOGGLE_TIMEOUT_MS);
  return readState();
}

const stateOf = (toggle: Element): ToggleState => ({
  state: stateOfToggle(toggle),
  switchRef: refOf(switchOf(toggle)),
});

function parseSwitch(value: string): boolean | undefined {
  if (/^(true|on|yes|checked|1)$/i.test(value.trim())) return true;
  return /^(false|off|no|unchecked|0)$/i.test(value.trim()) ? false : undefined;
}

function radiosWith(radio: Element): Element[] {
  if (!(radio instanceof HTMLInputElement))
    return [...(radio.closest('[role=radiogroup]')?.querySelectorAll('[role=radio]') ?? [radio])];
  const all = (radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]');
  return [...all].filter(
    (each) => each === radio || (each.name && each.name === radio.name && each.form === radio.form),
  );
}

/** The element to click. For an input with no size and no label, that is the switch drawn around it. */
function switchOf(toggle: Element): Element {
  if (labelsOf(toggle).length > 0 || !toggle.checkVisibility()) return toggle;
  return flatAncestors(toggle).take(2).find(isShown) ?? toggle;
}
