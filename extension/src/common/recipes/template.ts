import type { WantedControl } from '../../protocol/page-calls/recipes';
import { PARAMETER_NAME_PATTERN } from '../../protocol/rules';
import type { Input, RunStep } from '../../protocol/wire';
import { escapeQuotes } from './names';

const PLACEHOLDER = new RegExp(`\\{(${PARAMETER_NAME_PATTERN})\\}`, 'gu');

/** A value is never read as a template, and a name without a value stays as it is. */
export function fillText(template: string, inputs: Input[], encode = (value: string) => value): string {
  return template.replace(PLACEHOLDER, (whole, name) => {
    const input = inputs.find((each) => each.name === name);
    return input ? encode(input.value) : whole;
  });
}

/** No value can add a path segment, a query field or a fragment. */
export function fillUrl(template: string, inputs: Input[]): string {
  return fillText(template, inputs, (value) => encodeURIComponent(value.toWellFormed()));
}

/** No value can end the quoted string that it stands in. */
export function fillLocator(template: string, inputs: Input[]): string {
  return /^text=(?!")/.test(template) ? fillText(template, inputs) : fillText(template, inputs, escapeQuotes);
}

/** A value's own line break is left out where the step types one, which may be an Enter. */
export function fillTyped(template: string, inputs: Input[]): string {
  return fillText(template, inputs, (value) => {
    const text = value.replace(/\r\n?/g, '\n');
    const rest = template.startsWith('\n') ? text.replace(/^\n/, '') : text;
    return template.endsWith('\n') ? rest.replace(/\n$/, '') : rest;
  });
}

export function wantedBy(
  { locators, traits, irreversible }: Pick<RunStep, 'locators' | 'traits' | 'irreversible'>,
  inputs: Input[],
): WantedControl {
  const fill = (template: string) => fillText(template, inputs);
  const varies = (template = '') => template.search(PLACEHOLDER) >= 0;
  return {
    irreversible,
    locators: locators.map((locator) => fillLocator(locator, inputs)),
    pickedBy: varies(locators[0]) ? (varies(traits?.name) ? 'name' : 'row') : undefined,
    traits: traits && {
      ...traits,
      name: fill(traits.name),
      text: fill(traits.text),
      href: fill(traits.href),
      neighbours: traits.neighbours.map(fill),
    },
  };
}
