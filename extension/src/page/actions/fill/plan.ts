import { numberIn } from '../../../common/fill/compare';
import { parseDay, spellingsOf } from '../../../common/fill/dates';
import { CommandError } from '../../../protocol/failure';
import type { Plan } from '../../../protocol/page-calls/fill';
import { expiryCheck } from '../../expiry';
import { describeElement } from '../../reading/describe';
import { flatAncestors } from '../../reading/flat-tree';
import { nameOf } from '../../reading/names';
import { roleOf } from '../../reading/roles';
import { elementOf, refOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { isSecretField, secretKindOf } from '../../secrets/fields';
import { watchAround } from '../action-watch';
import { isDisabled } from '../control-state';
import { firstFound } from '../timing';
import { controlsOf, invalid, isDropdown, isToggle } from './control';
import { awaitOptions, isNative } from './native-inputs';
import { noteWhatIsShown } from './popups';
import { expectHeir } from './replaced-fields';
import { valueTextOf } from './slider';
import { partsOf } from './split-fields';
import { maySuggest } from './suggestions';
import { planToggles } from './toggles';
import { focusForTyping } from './typing';

/** A field that depends on the one before it may be enabled a moment later. */
const ENABLING_MS = 1500;

/** @param submits whether the form is submitted from this field, which makes a combobox's options mere suggestions */
export async function planFill(named: string, values: string[], submits: boolean): Promise<Plan> {
  const plan = await planOf(named, values, submits);
  for (const { ref } of plan.expected) expectHeir(ref);
  return plan;
}

async function planOf(named: string, values: string[], submits: boolean): Promise<Plan> {
  const requireInTime = expiryCheck();
  const controls = controlsOf(elementOf(named));
  const [control] = controls;
  if (!(await firstFound(() => controls.some((each) => !isDisabled(each)), ENABLING_MS))) {
    throw refusal(control, 'is disabled. Fill in what it depends on first');
  }
  watchAround(control);
  const ref = refOf(control);
  const expectation = { ref, values };
  const isOneTimeCode = secretKindOf(control) === 'one_time_code';
  const own = {
    ref,
    isSecret: isSecretField(control),
    isOneTimeCode,
    maySuggest: maySuggest(control),
    expected: [expectation],
  };
  if (isToggle(control)) return { ...own, ...planToggles(controls, values) };
  if (control instanceof HTMLSelectElement) return { ...own, kind: 'native', ...(await awaitOptions(control, values)) };

  const [value = ''] = values;
  const isEditable = isTextField(control) && !isReadOnly(control);
  if (values.length === 1 && parseDay(value) && mayHaveCalendar(control)) {
    const hint = [
      control.getAttribute('placeholder'),
      nameOf(control, 'textbox'),
      control.getAttribute('data-date-format'),
      textIn(control),
    ];
    const spellings = isEditable ? spellingsOf(value, hint.join(' ')) : [];
    return { ...own, kind: 'date', iso: value, spellings, expected: [{ ...expectation, as: 'date' }] };
  }
  if (isChoice(control, submits, values.length > 1)) {
    return { ...own, kind: 'choice', isEditable, expected: [{ ref, values, as: 'choice' }] };
  }
  if (values.length !== 1) throw invalid(control, 'takes one value');
  if (control.matches('input[type=file]')) throw invalid(control, 'takes a file: use browser_upload');
  if (isReadOnly(control)) throw refusal(control, 'is read-only. If it opens a picker, click it and choose there');
  const slides = !isTextField(control) && /slider|spinbutton/.test(roleOf(control));
  const takesWords =
    slides && numberIn(value) === undefined && !parseDay(value) && numberIn(valueTextOf(control)) === undefined;
  if (takesWords && value.trim() !== '' && valueTextOf(control) !== '')
    return { ...own, kind: 'slider', value, expected: [{ ...expectation, as: 'words' }] };
  if (isNative(control)) return { ...own, kind: control.type === 'range' ? 'range' : 'native' };
  const parts = partsOf(controls, value);
  if (parts) return { ...own, kind: 'parts', parts, expected: parts.map(({ ref, text }) => ({ ref, values: [text] })) };
  if (slides) {
    const number = numberIn(value);
    if (number === undefined) throw invalid(control, 'takes a number');
    return { ...own, kind: 'slider', value: number };
  }
  if (!isEditable) throw refusal(control, 'is not a field. Click it, and choose in what it opens');
  const isShownLine = control instanceof HTMLInputElement && control.checkVisibility();
  if (isShownLine && /[\r\n]/.test(value)) throw invalid(control, 'takes a single line');
  requireInTime();
  if (submits && own.maySuggest) noteWhatIsShown();
  const typing = focusForTyping(control, value);
  return { ...own, kind: 'text', text: value, typing, expected: [{ ...expectation, as: 'text' }] };
}

function mayHaveCalendar(control: Element): boolean {
  if (control.matches('[aria-haspopup=listbox], [aria-autocomplete=list], [role=listbox]')) return false;
  return control instanceof HTMLInputElement ? /^(text|tel)$/.test(control.type) : control.matches('[aria-haspopup]');
}

/** The options of a search box are suggestions, and its text counts as it is. */
function isChoice(control: Element, submits: boolean, takesSeveral: boolean): boolean {
  if (!isTextField(control)) return /combobox|listbox/.test(roleOf(control)) || isDropdown(control);
  const hasOptions = control.matches(
    '[role=combobox], [aria-haspopup=listbox], input[aria-autocomplete=list], [role=combobox] input',
  );
  const isInDropdown = flatAncestors(control).take(4).some(isDropdown);
  if (isReadOnly(control)) return hasOptions || isInDropdown;
  if (!hasOptions || takesSeveral) return hasOptions;
  const isNamedSearch = /search|find/i.test(nameOf(control, 'textbox'));
  const searches =
    control.matches('[name=q]') ||
    flatAncestors(control).some((each) => roleOf(each) === 'search') ||
    // Selects use this type too, to keep the browser's autofill away.
    (control.matches('[type=search]') && !isInDropdown && (isNamedSearch || control.role !== 'combobox')) ||
    (submits && isNamedSearch);
  return !searches && !control.matches('[list], [aria-haspopup=dialog], [aria-haspopup=grid]');
}

const isReadOnly = (control: Element) => control.matches('input[readonly], textarea[readonly], [aria-readonly=true]');

const refusal = (control: Element, problem: string) =>
  new CommandError('not_actionable', `${describeElement(control)} ${problem}.`);
