import { firstDifference, hasSameWords, took, tookNumber, withLineFeeds } from '../../../common/fill/compare';
import { showsDate } from '../../../common/fill/dates';
import { plain } from '../../../common/fill/labels';
import { clip } from '../../../common/outline-line';
import type { Expectation, Finding } from '../../../protocol/page-calls/fill';
import { expiryCheck } from '../../expiry';
import { describeElement } from '../../reading/describe';
import { focusedElement } from '../../reading/flat-tree';
import { mask, noticeSecrets, tidy } from '../../reading/masking';
import { visibleText } from '../../reading/text';
import { isTextField, textIn } from '../../secrets/controls';
import { isSecretField } from '../../secrets/fields';
import { afterMicrotasks, firstFound } from '../timing';
import { isSection, isToggle, stateOfToggle } from './control';
import { codeIn, hasLines, richTextOf } from './editor-text';
import { isNative, optionsFor, spelled } from './native-inputs';
import { fieldOrHeir } from './replaced-fields';
import { chosenIn, showsChosen } from './selected-options';
import { numberTextOf, valueTextOf } from './slider';
import { isCompleted } from './suggestions';
import { commit, endTyping } from './typing';

/** Frameworks draw a new value a moment after the event. */
const DRAWING_MS = 400;
const TOLD_LENGTH = 200;

interface Reading {
  isSet: boolean;
  held: string;
  /** For a text: what it would be if it were exactly as given. */
  given?: string;
  /** Only some lines of an editor could be read. */
  isPart?: boolean;
}

/**
 * Reads controls back.
 *
 * @param commits whether to tell the page of the change, as leaving the field would
 */
export async function readBack(expected: Expectation[], commits: boolean): Promise<Finding> {
  const requireInTime = expiryCheck();
  endTyping();
  noticeSecrets();
  const hasEnding = () =>
    expected.some(({ ref, values, as }) => as === 'text' && isCompleted(fieldOrHeir(ref), values[0] ?? ''));
  const isSet = await firstFound(() => hasEnding() || (!isGone(expected) && !firstUnset(expected, false)), DRAWING_MS);
  if (hasEnding()) return { complaint: firstUnset(expected, false), isGone: false, isCompleted: true };
  const complaint = isSet ? undefined : firstUnset(expected, false);
  const field = focusedElement();
  const isTypedInto = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!complaint && commits && isTypedInto) {
    requireInTime();
    commit(field);
    await afterMicrotasks();
  }
  return { complaint, isGone: isGone(expected) };
}

function isGone(expected: Expectation[]): boolean {
  return expected.some(({ ref }) => !fieldOrHeir(ref));
}

/** @param mayBeConsumed whether an empty field is taken to have been sent, as a complete code is */
export function firstUnset(expected: Expectation[], mayBeConsumed: boolean): string | undefined {
  return checkFields(expected, mayBeConsumed).complaint;
}

/** Checks a form's fields in one call. */
export function checkEach(fields: { expected: Expectation[]; mayBeConsumed: boolean }[]) {
  return fields.map(({ expected, mayBeConsumed }) => checkFields(expected, mayBeConsumed));
}

/** Tells of the first control that lacks its value, and notes those that took it but do not hold exactly it. */
function checkFields(expected: Expectation[], mayBeConsumed: boolean): { complaint?: string; notes: string[] } {
  const notes: string[] = [];
  for (const expectation of expected) {
    const control = fieldOrHeir(expectation.ref);
    if (!control) continue;
    const reading = read(control, expectation);
    const { isSet, held, given = held, isPart } = reading;
    if ((mayBeConsumed && held === '') || (isSet && !isPart && held === given)) continue;
    const subject = describeElement(control);
    const now = isSecretField(control) ? '' : ` ${whatIsHeld(reading)} now.`;
    if (!isSet && control instanceof HTMLSelectElement) {
      const menu = 'A menu of actions does that once it has acted, so look at the page before filling again.';
      return { complaint: `${subject} was given the choice, and the page changed it back.${now} ${menu}`, notes };
    }
    if (!isSet) return { complaint: `${subject} did not take the value.${now}`, notes };
    notes.push(
      isPart
        ? `${subject} draws only a part of its text, and only that part could be checked.`
        : `${subject} did not keep the text exactly as given.${now}`,
    );
  }
  return { notes };
}

function whatIsHeld({ held, given }: Reading): string {
  const quoted = (text: string) => JSON.stringify(clip(text, TOLD_LENGTH));
  if (held === '') return 'It is empty';
  if (given === undefined) return `It holds ${quoted(tidy(held))}`;
  const line = held.length > TOLD_LENGTH && held.includes('\n') && firstDifference(mask(held), mask(given));
  if (!line) return `It holds ${quoted(mask(held))}`;
  return line.text === undefined
    ? `It ends after line ${line.number - 1}`
    : `Its line ${line.number} is ${quoted(line.text)}`;
}

function read(control: Element, { values, as }: Expectation): Reading {
  const [value = ''] = values;
  if (as === 'choice') return { isSet: showsChosen(control, values), held: chosenIn(control) };
  if (as === 'date') {
    const held = textIn(control) || visibleText(control);
    return { isSet: showsDate(held, value, document.documentElement.lang), held };
  }
  if (as === 'words') return { isSet: plain(valueTextOf(control)) === plain(value), held: valueTextOf(control) };
  if (isToggle(control)) return { isSet: stateOfToggle(control) === value, held: stateOfToggle(control) };
  if (control instanceof HTMLSelectElement) {
    const [wanted, selected] = [optionsFor(control, values), new Set(control.selectedOptions)];
    return {
      isSet: wanted !== undefined && new Set(wanted).symmetricDifference(selected).size === 0,
      held: [...selected].map((each) => each.label).join(', '),
    };
  }
  if (isNative(control)) return { isSet: control.value === spelled(control, value), held: control.value };
  if (isSection(control) || !isTextField(control)) {
    const held = numberTextOf(control);
    return { isSet: tookNumber(held, value), held };
  }
  return readText(control, withLineFeeds(value));
}

function readText(field: Element, given: string): Reading {
  const code = codeIn(field);
  if (code) {
    const held = withLineFeeds(code.text);
    return code.isWhole ? { isSet: held === given, held, given } : { isSet: hasLines(given, held), held, isPart: true };
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    return { isSet: took(field.value, given), held: field.value, given };
  }
  // The browser makes typed spaces unbreakable to keep them, and ends a last empty line with a second break.
  const comparable = (text: string) => text.replaceAll('\u00a0', ' ').replace(/\n{1,2}$/, '');
  const held = comparable(richTextOf(field));
  return { isSet: hasSameWords(held, given), held, given: comparable(given) };
}
