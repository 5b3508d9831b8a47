// Controls whose pickers belong to the browser and take no input from the debugger.

import { numberIn } from '../../../common/fill/compare';
import { bestMatch, remarksOn } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import { describeElement } from '../../reading/describe';
import { tidy } from '../../reading/masking';
import { isOffered } from '../../reading/states';
import { elementOf } from '../../refs';
import { firstFound } from '../timing';
import { invalid } from './control';
import { listed } from './options';

/** The options of a select often depend on the field before it. */
const LATE_OPTIONS_MS = 1500;

const FORMATS: Record<string, string> = {
  date: 'a date as 2030-12-31',
  time: 'a time as 23:59',
  'datetime-local': 'a date and time as 2030-12-31T23:59',
  month: 'a month as 2030-12',
  week: 'a week as 2030-W52',
  color: 'a colour as #1a2b3c',
  range: 'a number',
};

export function isNative(control: Element): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type in FORMATS;
}

/** Waits for nothing, so that a call which has been stopped cannot set a value later. */
export function setNative(ref: string, values: string[]): void {
  const control = elementOf(ref);
  if (control instanceof HTMLSelectElement) choose(control, values);
  else if (isNative(control)) enter(control, values[0] ?? '');
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/** The value as the input spells it, or nothing if it is none that the input could hold. */
export function spelled(input: HTMLInputElement, value: string): string | undefined {
  if (input.type === 'range') return numberIn(value)?.toString();
  if (input.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : undefined;
  const probe = Object.assign(document.createElement('input'), { type: input.type });
  probe.value = value.trim();
  return probe.value || (value === '' ? '' : undefined);
}

function enter(input: HTMLInputElement, value: string): void {
  const text = spelled(input, value);
  if (text === undefined)
    throw new CommandError('invalid_argument', `${describeElement(input)} takes ${FORMATS[input.type]}.`);
  input.focus();
  // This world's setter bypasses the one by which React tells its own changes from a person's.
  input.value = text;
}

/** A hidden placeholder still serves to empty the select. */
function offeredBy(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter((option) => option.selected || option.value === '' || isOffered(option));
}

export function optionsFor(select: HTMLSelectElement, values: string[]): HTMLOptionElement[] | undefined {
  const wanted = select.multiple ? values.filter(Boolean) : values;
  const options = wanted.map((value) => bestMatch(offeredBy(select), (each) => [each.label, each.value], value));
  return options.every((option) => option !== undefined) ? options : undefined;
}

/** Waits until a select has the options, and tells of those that go by another label. */
export async function awaitOptions(select: HTMLSelectElement, values: string[]) {
  if (!select.multiple && values.length !== 1) throw invalid(select, 'takes one value');
  await firstFound(() => optionsFor(select, values), LATE_OPTIONS_MS);
  const wanted = values.filter(Boolean);
  const chosen = requireOptions(select, values).map(({ label, value }) => ({ label: tidy(label), value }));
  return remarksOn(chosen, wanted);
}

function requireOptions(select: HTMLSelectElement, values: string[]): HTMLOptionElement[] {
  const subject = describeElement(select);
  const chosen = optionsFor(select, values);
  if (!chosen) {
    const labels = offeredBy(select).map((option) => option.label);
    throw new CommandError('value_not_set', `${subject} has no option with that label. ${listed(labels)}`);
  }
  if (chosen.some((option) => option.matches(':disabled'))) {
    throw new CommandError('value_not_set', `That option of ${subject} is disabled.`);
  }
  return chosen;
}

function choose(select: HTMLSelectElement, values: string[]): void {
  const chosen = requireOptions(select, values);
  select.focus();
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option);
  else select.selectedIndex = chosen[0]?.index ?? -1;
}
