import { clip } from '../../../seeing/line';
import { expiryCheck } from '../../expiry';
import { isTextField, textIn } from '../../secrets/controls';
import { isSecretField } from '../../secrets/fields';
import { describeElement } from '../../seeing/describe';
import { focusedElement } from '../../seeing/flat-tree';
import { noticeSecrets, tidy } from '../../seeing/masking';
import { visibleText } from '../../seeing/text';
import { afterMicrotasks, firstFound } from '../time';
import { chosenIn, showsChosen } from './chosen';
import { took, tookNumber } from './compare';
import { codeEditorOf, isOn, isSection, isToggle } from './control';
import { showsDate } from './dates';
import { fieldOrHeir } from './heirs';
import { isNative, optionsFor, spelled } from './native';
import type { Expectation } from './plan';
import { numberTextOf } from './slider';
import { commit, endTyping } from './typing';

/** Frameworks draw a new value a moment after the event. */
const DRAWING_MS = 400;
/** A code editor draws only the lines in view, so of a longer text only a part can be read. */
const DRAWN_LINES = 20;

interface Reading {
  isSet: boolean;
  held: string;
}

export interface Finding {
  /** What the first control that lacks its value holds instead. */
  complaint?: string;
  /** The page has taken a control away and put none in its place, which leaves nothing to read. */
  isGone: boolean;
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
  const isSet = await firstFound(() => !isGone(expected) && !firstUnset(expected, false), DRAWING_MS);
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
  for (const expectation of expected) {
    const control = fieldOrHeir(expectation.ref);
    if (!control) continue;
    const { isSet, held } = read(control, expectation);
    if (isSet || (mayBeConsumed && held === '')) continue;
    const now = held === '' ? 'It is empty' : `It holds ${JSON.stringify(clip(tidy(held), 200))}`;
    return `${describeElement(control)} did not take the value.${isSecretField(control) ? '' : ` ${now} now.`}`;
  }
  return undefined;
}

function read(control: Element, { values, as }: Expectation): Reading {
  const [value = ''] = values;
  if (as === 'choice') return { isSet: showsChosen(control, values), held: chosenIn(control) };
  if (as === 'date') {
    const held = textIn(control) || visibleText(control);
    return { isSet: showsDate(held, value, document.documentElement.lang), held };
  }
  if (isToggle(control)) return { isSet: String(isOn(control)) === value, held: String(isOn(control)) };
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
  const code = codeEditorOf(control);
  if (!code && (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) {
    return { isSet: took(control.value, value), held: control.value };
  }
  const lines = code && [...code.root.querySelectorAll(code.text)].map(textWithoutHints);
  const held = lines?.join('\n') ?? textWithoutHints(control);
  const [heldCore, wantedCore] = [held, value].map((text) => text.normalize().replace(/[\s\u200b\ufeff]/g, '')) as [
    string,
    string,
  ];
  const isPartlyDrawn = lines !== undefined && lines.length >= DRAWN_LINES && lines.length < value.split('\n').length;
  return {
    isSet:
      heldCore === wantedCore ||
      (isPartlyDrawn && lines.every((line) => value.includes(line.trim().replace(/\u200b/g, '')))),
    held: lines ? held : textIn(control),
  };
}

/** Editors draw their placeholder as text that cannot be edited. */
function textWithoutHints(element: Element): string {
  const hints = [...element.querySelectorAll('[contenteditable=false][class*=placeholder], [data-slate-placeholder]')];
  return hints.reduce((text, hint) => text.replace(hint.textContent ?? '', ''), element.textContent ?? '');
}
