// Sets selects and date, time, colour and range inputs by script. Their pickers get no input from the debugger.

import { numberIn } from '../../../common/fill/compare';
import { bestMatch, describeChoices } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import { describeElement } from '../../reading/describe';
import { maskAndTidy } from '../../reading/masking';
import { isOffered } from '../../reading/states';
import { elementOf } from '../../refs';
import { pollEachFrame } from '../timing';
import { invalidValue } from './control';
import { describeOptions } from './options';

/** How long to wait for a select's options, which often depend on the previous field. */
const OPTIONS_TIMEOUT_MS = 1500;

const FORMATS: Record<string, string> = {
  date: 'a date as 2030-12-31',
  time: 'a time as 23:59',
  'datetime-local': 'a date and time as 2030-12-31T23:59',
  month: 'a month as 2030-12',
  week: 'a week as 2030-W52',
  color: 'a colour as #1a2b3c',
  range: 'a number',
};

export function isNativePicker(control: Element): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type in FORMATS;
}

/** Synchronous, so that a cancelled call cannot set a value later. */
export function setNative(ref: string, values: string[]): void {
  const control = elementOf(ref);
  if (control instanceof HTMLSelectElement) selectOptions(control, values);
  else if (isNativePicker(control)) setInputValue(control, values[0] ?? '');
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/** The value in the input's own format, or undefined if the input cannot hold it. */
export function normalizedValue(input: HTMLInputElement, value: string): string | undefined {
  if (input.type === 'range') return numberIn(value)?.toString();
  if (input.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : undefined;
  const probe = Object.assign(document.createElement('input'), { type: input.type });
  probe.value = value.trim();
  return probe.value || (value === '' ? '' : undefined);
}

function setInputValue(input: HTMLInputElement, value: string): void {
  const text = normalizedValue(input, value);
  if (text === undefined)
    throw new CommandError('invalid_argument', `${describeElement(input)} takes ${FORMATS[input.type]}.`);
  input.focus();
  // The isolated world's setter bypasses React's value tracking, so React treats the change as a person's input.
  input.value = text;
}

/** Includes a hidden placeholder option, which can still be used to empty the select. */
function availableOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter((option) => option.selected || option.value === '' || isOffered(option));
}

export function optionsFor(select: HTMLSelectElement, values: string[]): HTMLOptionElement[] | undefined {
  const wanted = select.multiple ? values.filter(Boolean) : values;
  const options = wanted.map((value) => bestMatch(availableOptions(select), (each) => [each.label, each.value], value));
  return options.every((option) => option !== undefined) ? options : undefined;
}

/** Waits until a select has the options. Returns notes on those whose label differs from the requested value. */
export async function awaitOptions(select: HTMLSelectElement, values: string[]) {
  if (!select.multiple && values.length !== 1) throw invalidValue(select, 'takes one value');
  await pollEachFrame(() => optionsFor(select, values), OPTIONS_TIMEOUT_MS);
  const wanted = values.filter(Boolean);
  const chosen = requireOptions(select, values).map(({ label, value }) => ({ label: maskAndTidy(label), value }));
  return describeChoices(chosen, wanted);
}

function requireOptions(select: HTMLSelectElement, values: string[]): HTMLOptionElement[] {
  const subject = describeElement(select);
  const chosen = optionsFor(select, values);
  if (!chosen) {
    const labels = availableOptions(select).map((option) => option.label);
    throw new CommandError('value_not_set', `${subject} has no option with that label. ${describeOptions(labels)}`);
  }
  if (chosen.some((option) => option.matches(':disabled'))) {
    throw new CommandError('value_not_set', `That option of ${subject} is disabled.`);
  }
  return chosen;
}

function selectOptions(select: HTMLSelectElement, values: string[]): void {
  const chosen = requireOptions(select, values);
  select.focus();
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option);
  else select.selectedIndex = chosen[0]?.index ?? -1;
}
