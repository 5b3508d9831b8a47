import { numberIn } from '../../../common/fill/compare';
import { formatDate, parseDay } from '../../../common/fill/dates';
import { CommandError } from '../../../protocol/failure';
import type { FillPlan } from '../../../protocol/page-calls/fill';
import { expiryCheck } from '../../expiry';
import { describeElement } from '../../reading/describe';
import { flatAncestors } from '../../reading/flat-tree';
import { nameOf } from '../../reading/names';
import { roleOf } from '../../reading/roles';
import { elementOf, refOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { isSecretField, secretKindOf } from '../../secrets/fields';
import { domChangeCount, watchAround } from '../action-watch';
import { isDisabled } from '../control-state';
import { mayBeReacting } from '../dom-idle';
import { pollEachFrame } from '../timing';
import { controlsOf, invalidValue, isDropdown, isToggle } from './control';
import { awaitOptions, isNativePicker } from './native-inputs';
import { recordShownElements } from './popups';
import { trackReplacement } from './replaced-fields';
import { valueTextOf } from './slider';
import { partsOf } from './split-fields';
import { maySuggest } from './suggestions';
import { planToggles } from './toggles';
import { focusForTyping } from './typing';

// Decides how to fill a control (typing, choosing, clicking or setting by script), and what to check afterwards.

/** A field that depends on the one before it may be enabled a moment later. */
const ENABLE_TIMEOUT_MS = 1500;

let changesAtPlan = 0;

/** @param submits whether the form is submitted from this field; a combobox's options are then only suggestions */
export async function planFill(namedRef: string, values: string[], submits: boolean): Promise<FillPlan> {
  const plan = await planOf(namedRef, values, submits);
  changesAtPlan = domChangeCount();
  for (const { ref } of plan.expected) trackReplacement(ref);
  return plan;
}

/** Whether the page may have more to do about the value that the latest planned field got. */
export function reactsToFill(ref: string): Promise<boolean> {
  return mayBeReacting(elementOf(ref), changesAtPlan);
}

async function planOf(namedRef: string, values: string[], submits: boolean): Promise<FillPlan> {
  const throwIfExpired = expiryCheck();
  const controls = controlsOf(elementOf(namedRef));
  const [control] = controls;
  if (!(await pollEachFrame(() => controls.some((each) => !isDisabled(each)), ENABLE_TIMEOUT_MS))) {
    throw notActionable(control, 'is disabled. Fill in what it depends on first');
  }
  watchAround(control);
  const ref = refOf(control);
  const expectation = { ref, values };
  const isOneTimeCode = secretKindOf(control) === 'one_time_code';
  const common = {
    ref,
    isSecret: isSecretField(control),
    isOneTimeCode,
    maySuggest: maySuggest(control),
    expected: [expectation],
  };
  if (isToggle(control)) return { ...common, ...planToggles(controls, values) };
  if (control instanceof HTMLSelectElement)
    return { ...common, kind: 'native', ...(await awaitOptions(control, values)) };

  const [value = ''] = values;
  const isEditable = isTextField(control) && !isReadOnly(control);
  if (values.length === 1 && parseDay(value) && mayHaveCalendar(control)) {
    const hint = [
      control.getAttribute('placeholder'),
      nameOf(control, 'textbox'),
      control.getAttribute('data-date-format'),
      textIn(control),
    ];
    const formats = isEditable ? formatDate(value, hint.join(' ')) : [];
    return { ...common, kind: 'date', iso: value, formats, expected: [{ ...expectation, as: 'date' }] };
  }
  if (isChoice(control, submits, values.length > 1)) {
    return { ...common, kind: 'choice', isEditable, expected: [{ ref, values, as: 'choice' }] };
  }
  if (values.length !== 1) throw invalidValue(control, 'takes one value');
  if (control.matches('input[type=file]')) throw invalidValue(control, 'takes a file: use browser_upload');
  if (isReadOnly(control))
    throw notActionable(control, 'is read-only. If it opens a picker, click it and choose there');
  const isSlider = !isTextField(control) && /slider|spinbutton/.test(roleOf(control));
  const takesWords =
    isSlider && numberIn(value) === undefined && !parseDay(value) && numberIn(valueTextOf(control)) === undefined;
  if (takesWords && value.trim() !== '' && valueTextOf(control) !== '')
    return { ...common, kind: 'slider', value, expected: [{ ...expectation, as: 'words' }] };
  if (isNativePicker(control)) return { ...common, kind: control.type === 'range' ? 'range' : 'native' };
  const parts = partsOf(controls, value);
  if (parts)
    return { ...common, kind: 'parts', parts, expected: parts.map(({ ref, text }) => ({ ref, values: [text] })) };
  if (isSlider) {
    const number = numberIn(value);
    if (number === undefined) throw invalidValue(control, 'takes a number');
    return { ...common, kind: 'slider', value: number };
  }
  if (!isEditable) throw notActionable(control, 'is not a field. Click it, and choose in what it opens');
  const isShownLine = control instanceof HTMLInputElement && control.checkVisibility();
  if (isShownLine && /[\r\n]/.test(value)) throw invalidValue(control, 'takes a single line');
  throwIfExpired();
  if (submits && common.maySuggest) recordShownElements();
  const typing = focusForTyping(control, value);
  return { ...common, kind: 'text', text: value, typing, expected: [{ ...expectation, as: 'text' }] };
}

function mayHaveCalendar(control: Element): boolean {
  if (control.matches('[aria-haspopup=listbox], [aria-autocomplete=list], [role=listbox]')) return false;
  return control instanceof HTMLInputElement ? /^(text|tel)$/.test(control.type) : control.matches('[aria-haspopup]');
}

/** Whether an option must be chosen. False for a search box, whose options are only suggestions. */
function isChoice(control: Element, submits: boolean, takesSeveral: boolean): boolean {
  if (!isTextField(control)) return /combobox|listbox/.test(roleOf(control)) || isDropdown(control);
  const hasOptions = control.matches(
    '[role=combobox], [aria-haspopup=listbox], input[aria-autocomplete=list], [role=combobox] input',
  );
  const isInDropdown = flatAncestors(control).take(4).some(isDropdown);
  if (isReadOnly(control)) return hasOptions || isInDropdown;
  if (!hasOptions || takesSeveral) return hasOptions;
  const isNamedSearch = /search|find/i.test(nameOf(control, 'textbox'));
  const isSearchBox =
    control.matches('[name=q]') ||
    flatAncestors(control).some((each) => roleOf(each) === 'search') ||
    // Custom selects also use `type=search`, to turn off the browser's autofill.
    (control.matches('[type=search]') && !isInDropdown && (isNamedSearch || control.role !== 'combobox')) ||
    (submits && isNamedSearch);
  return !isSearchBox && !control.matches('[list], [aria-haspopup=dialog], [aria-haspopup=grid]');
}

const isReadOnly = (control: Element) => control.matches('input[readonly], textarea[readonly], [aria-readonly=true]');

const notActionable = (control: Element, problem: string) =>
  new CommandError('not_actionable', `${describeElement(control)} ${problem}.`);
