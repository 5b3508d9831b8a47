import { CommandError } from '../../../protocol/failure';
import { elementOf, refOf } from '../../refs';
import { boxesWith } from '../../secrets/boxes';
import { isTextField } from '../../secrets/controls';
import { isSecretField } from '../../secrets/fields';
import { describeElement } from '../../seeing/describe';
import { flatAncestors } from '../../seeing/flat-tree';
import { nameOf } from '../../seeing/names';
import { roleOf } from '../../seeing/roles';
import { isDisabled } from '../state';
import { firstFound } from '../time';
import { bestMatch, parseSwitch } from './compare';
import { controlsOf, isOn, isSection, isToggle } from './control';
import { inFormat, parseDay } from './dates';
import { isNative } from './native';
import { listed } from './options';
import { focusForTyping, type Typing } from './typing';

/** A field that depends on the one before it may be enabled a moment later. */
const ENABLING_MS = 1500;

/** A control, and the values that reading it back must find. */
export interface Expectation {
  ref: string;
  values: string[];
}

/** How a control is set. A plan to type has already given its field the focus. */
export type Plan = { isSecret: boolean; expected: Expectation[] } & (
  | { kind: 'text'; ref: string; text: string; typing: Typing }
  | { kind: 'parts'; parts: { ref: string; text: string }[] }
  | { kind: 'native'; ref: string }
  | { kind: 'clicks'; refs: string[] }
  | { kind: 'choice'; ref: string; isEditable: boolean }
  | { kind: 'calendar'; ref: string }
  | { kind: 'slider'; ref: string; value: number }
);

/** @param submits whether the form is submitted from this field, which makes a combobox's options mere suggestions */
export async function planFill(ref: string, values: string[], submits: boolean): Promise<Plan> {
  const controls = controlsOf(elementOf(ref));
  const [control] = controls;
  if (!(await firstFound(() => controls.some((each) => !isDisabled(each)), ENABLING_MS))) {
    throw refusal(control, 'is disabled. Fill in what it depends on first');
  }
  const own = { ref: refOf(control), isSecret: isSecretField(control), expected: [{ ref: refOf(control), values }] };
  if (isToggle(control)) return { ...own, ...planToggles(controls, values) };
  if (control instanceof HTMLSelectElement) return { ...own, kind: 'native' };
  if (isChoice(control, submits))
    return { ...own, kind: 'choice', isEditable: isTextField(control) && !isReadOnly(control) };

  const [value] = values;
  if (value === undefined || values.length > 1) throw invalid(control, 'takes one value');
  if (control.matches('input[type=file]')) throw invalid(control, 'takes a file: use browser_upload');
  if (isReadOnly(control)) {
    if (parseDay(value)) return { ...own, kind: 'calendar' };
    throw refusal(control, 'is read-only. If it opens a picker, click it and choose there');
  }
  if (isNative(control)) return { ...own, kind: 'native' };
  const parts = partsOf(controls, value);
  if (parts) return { ...own, kind: 'parts', parts, expected: parts.map(({ ref, text }) => ({ ref, values: [text] })) };
  if (!isTextField(control) && /slider|spinbutton/.test(roleOf(control))) {
    if (value.trim() === '' || !Number.isFinite(Number(value))) throw invalid(control, 'takes a number');
    return { ...own, kind: 'slider', value: Number(value) };
  }
  if (control instanceof HTMLInputElement && /[\r\n]/.test(value)) throw invalid(control, 'takes a single line');
  const text = inFormat(value, `${control.getAttribute('placeholder')} ${nameOf(control, 'textbox')}`);
  return { ...own, kind: 'text', text, typing: focusForTyping(control, text), expected: [{ ...own, values: [text] }] };
}

/** One toggle takes true or false. A group takes the labels of those that are to be on. */
function planToggles(toggles: [Element, ...Element[]], values: string[]) {
  const [first] = toggles;
  const isRadio = (toggle: Element) => /radio/.test(roleOf(toggle));
  const state = toggles.length === 1 && values.length === 1 ? parseSwitch(values[0] ?? '') : undefined;
  let wanted: [Element, boolean][];
  if (state !== undefined) {
    if (!state && isRadio(first) && isOn(first)) throw invalid(first, 'is turned off only by choosing another');
    wanted = [[first, state]];
  } else {
    const group = toggles.length === 1 && isRadio(first) ? radiosWith(first) : toggles;
    if (group.length === 1) throw invalid(first, 'takes "true" or "false"');
    const chosen = values.map((value) =>
      bestMatch(group, (each) => [nameOf(each, roleOf(each)), each.getAttribute('value') ?? ''], value),
    );
    if (chosen.includes(undefined)) {
      throw new CommandError(
        'value_not_set',
        `No choice has that label. ${listed(group.map((each) => nameOf(each, roleOf(each))))}`,
      );
    }
    wanted = group
      .filter((each) => chosen.includes(each) || !isRadio(each))
      .map((each) => [each, chosen.includes(each)]);
  }
  return {
    kind: 'clicks' as const,
    refs: wanted.filter(([toggle, on]) => isOn(toggle) !== on).map(([toggle]) => refOf(toggle)),
    expected: wanted.map(([toggle, on]) => ({ ref: refOf(toggle), values: [String(on)] })),
  };
}

function radiosWith(radio: Element): Element[] {
  if (!(radio instanceof HTMLInputElement))
    return [...(radio.closest('[role=radiogroup]')?.querySelectorAll('[role=radio]') ?? [radio])];
  const all = (radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]');
  return [...all].filter(
    (each) => each === radio || (each.name && each.name === radio.name && each.form === radio.form),
  );
}

function isChoice(control: Element, submits: boolean): boolean {
  const hasOptions =
    /combobox|listbox/.test(roleOf(control)) ||
    control.matches('[aria-haspopup=listbox], input[aria-autocomplete=list], [role=combobox] input');
  if (!hasOptions || !isTextField(control) || isReadOnly(control))
    return hasOptions && !control.matches('input[aria-haspopup=dialog]');
  const searches =
    control.matches('[type=search], [name=q]') || [...flatAncestors(control)].some((each) => roleOf(each) === 'search');
  return !searches && !submits && !control.matches('[list], [aria-haspopup=dialog], [aria-haspopup=grid]');
}

/** The boxes of a code, or the sections of a date, each with its share of the value. */
function partsOf(controls: [Element, ...Element[]], value: string): { ref: string; text: string }[] | undefined {
  const [first] = controls;
  const boxes = boxesWith(first);
  const characters = [...value.replace(/[\s-]/g, '')];
  if (boxes && characters.length !== 1) {
    if (characters.length === boxes.length || value === '')
      return boxes.map((box, i) => ({ ref: refOf(box), text: characters[i] ?? '' }));
    if (first.matches('[maxlength="1"]'))
      throw invalid(first, `is one of ${boxes.length} boxes, and takes that many characters`);
  }
  if (!isSection(first) || !parseDay(value)) return undefined;
  const sections =
    controls.length > 1 ? controls : [...(first.closest('[role=group]')?.querySelectorAll('[role=spinbutton]') ?? [])];
  const [year = '', month = '', day = ''] = value.split('-');
  return sections.map((section) => {
    const most = Number(section.ariaValueMax);
    return { ref: refOf(section), text: most === 12 ? month : most <= 31 ? day : year };
  });
}

const isReadOnly = (control: Element) => control.matches('input[readonly], textarea[readonly], [aria-readonly=true]');

const refusal = (control: Element, problem: string) =>
  new CommandError('not_actionable', `${describeElement(control)} ${problem}.`);

const invalid = (control: Element, problem: string) =>
  new CommandError('invalid_argument', `${describeElement(control)} ${problem}.`);
