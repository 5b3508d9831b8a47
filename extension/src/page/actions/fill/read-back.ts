import { firstDifference, hasSameWords, holdsNumber, holdsValue, withLineFeeds } from '../../../common/fill/compare';
import { showsDate } from '../../../common/fill/dates';
import { normalizeLabel } from '../../../common/fill/labels';
import { afterMicrotasks } from '../../../common/microtasks';
import { clip } from '../../../common/outline-line';
import type { Expectation, ReadBackResult } from '../../../protocol/page-calls/fill';
import { expiryCheck } from '../../expiry';
import { describeElement } from '../../reading/describe';
import { focusedElement } from '../../reading/flat-tree';
import { collectSecrets, mask, maskAndTidy } from '../../reading/masking';
import { visibleText } from '../../reading/text';
import { isTextField, textIn } from '../../secrets/controls';
import { isSecretField } from '../../secrets/fields';
import { pollEachFrame } from '../timing';
import { isDateSegment, isToggle, stateOfToggle } from './control';
import { codeIn, hasLines, richTextOf } from './editor-text';
import { isNativePicker, normalizedValue, optionsFor } from './native-inputs';
import { fieldOrReplacement } from './replaced-fields';
import { chosenIn, showsChosen } from './selected-options';
import { numberTextOf, valueTextOf } from './slider';
import { isCompleted } from './suggestions';
import { endTyping, sendChangeEvent } from './typing';

// Reads controls after a fill, to check that they hold the requested values.

/** How long to wait for a new value, since frameworks render it a moment after the event. */
const RENDER_TIMEOUT_MS = 400;
const MAX_QUOTE_LENGTH = 200;

interface Reading {
  isSet: boolean;
  held: string;
  /** For a text field: the value of `held` if the text was kept exactly as given. */
  given?: string;
  /** Only some lines of an editor could be read. */
  isPart?: boolean;
}

/**
 * Checks that controls hold their expected values.
 *
 * @param sendsChange whether to send a change event, as leaving the field would
 */
export async function readBack(expected: Expectation[], sendsChange: boolean): Promise<ReadBackResult> {
  const throwIfExpired = expiryCheck();
  endTyping();
  collectSecrets();
  const hasAutocompletion = () =>
    expected.some(({ ref, values, as }) => as === 'text' && isCompleted(fieldOrReplacement(ref), values[0] ?? ''));
  const isSet = await pollEachFrame(
    () => hasAutocompletion() || (!isGone(expected) && !firstMismatch(expected, false)),
    RENDER_TIMEOUT_MS,
  );
  if (hasAutocompletion()) return { mismatch: firstMismatch(expected, false), isGone: false, isCompleted: true };
  const mismatch = isSet ? undefined : firstMismatch(expected, false);
  const field = focusedElement();
  const isTypedInto = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!mismatch && sendsChange && isTypedInto) {
    throwIfExpired();
    sendChangeEvent(field);
    await afterMicrotasks();
  }
  return { mismatch, isGone: isGone(expected) };
}

function isGone(expected: Expectation[]): boolean {
  return expected.some(({ ref }) => !fieldOrReplacement(ref));
}

/**
 * An error message for the first control that lacks its value.
 *
 * @param mayBeConsumed whether an empty field counts as submitted, as happens with a complete code
 */
export function firstMismatch(expected: Expectation[], mayBeConsumed: boolean): string | undefined {
  return checkFields(expected, mayBeConsumed).mismatch;
}

/** Checks a form's fields in one call. */
export function checkEach(fields: { expected: Expectation[]; mayBeConsumed: boolean }[]) {
  return fields.map(({ expected, mayBeConsumed }) => checkFields(expected, mayBeConsumed));
}

/** Returns an error for the first control that lacks its value, and notes on those that reformatted theirs. */
function checkFields(expected: Expectation[], mayBeConsumed: boolean): { mismatch?: string; notes: string[] } {
  const notes: string[] = [];
  for (const expectation of expected) {
    const control = fieldOrReplacement(expectation.ref);
    if (!control) continue;
    const reading = read(control, expectation);
    const { isSet, held, given = held, isPart } = reading;
    if ((mayBeConsumed && held === '') || (isSet && !isPart && held === given)) continue;
    const subject = describeElement(control);
    const now = isSecretField(control) ? '' : ` ${describeHeldValue(reading)} now.`;
    if (!isSet && control instanceof HTMLSelectElement) {
      const menu = 'A menu of actions does that once it has acted, so look at the page before filling again.';
      return { mismatch: `${subject} was given the choice, and the page changed it back.${now} ${menu}`, notes };
    }
    if (!isSet) return { mismatch: `${subject} did not take the value.${now}`, notes };
    notes.push(
      isPart
        ? `${subject} draws only a part of its text, and only that part could be checked.`
        : `${subject} did not keep the text exactly as given.${now}`,
    );
  }
  return { notes };
}

function describeHeldValue({ held, given }: Reading): string {
  const quoted = (text: string) => JSON.stringify(clip(text, MAX_QUOTE_LENGTH));
  if (held === '') return 'It is empty';
  if (given === undefined) return `It holds ${quoted(maskAndTidy(held))}`;
  const line = held.length > MAX_QUOTE_LENGTH && held.includes('\n') && firstDifference(mask(held), mask(given));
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
  if (as === 'words')
    return { isSet: normalizeLabel(valueTextOf(control)) === normalizeLabel(value), held: valueTextOf(control) };
  if (isToggle(control)) return { isSet: stateOfToggle(control) === value, held: stateOfToggle(control) };
  if (control instanceof HTMLSelectElement) {
    const [wanted, selected] = [optionsFor(control, values), new Set(control.selectedOptions)];
    return {
      isSet: wanted !== undefined && new Set(wanted).symmetricDifference(selected).size === 0,
      held: [...selected].map((each) => each.label).join(', '),
    };
  }
  if (isNativePicker(control)) return { isSet: control.value === normalizedValue(control, value), held: control.value };
  if (isDateSegment(control) || !isTextField(control)) {
    const held = numberTextOf(control);
    return { isSet: holdsNumber(held, value), held };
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
    return { isSet: holdsValue(field.value, given), held: field.value, given };
  }
  // The browser turns typed spaces into non-breaking ones, and ends a last empty line with a second break.
  const comparable = (text: string) => text.replaceAll('\u00a0', ' ').replace(/\n{1,2}$/, '');
  const held = comparable(richTextOf(field));
  return { isSet: hasSameWords(held, given), held, given: comparable(given) };
}
