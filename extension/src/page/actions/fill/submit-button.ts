import { CommandError } from '../../../protocol/failure';
import { describeCandidate, describeElement } from '../../reading/describe';
import { flatAncestors, flatContains } from '../../reading/flat-tree';
import { nameOf } from '../../reading/names';
import { isVisible } from '../../reading/visibility';

// Chooses among a form's submit buttons.

const MAX_LISTED_BUTTONS = 6;

/**
 * The button to click for a field: the form's first, which Enter would use, if no other is nearer to the field.
 * One form can hold a search box, bulk actions and several tabs, each with a button of its own.
 */
export function submitButtonFor(field: Element, buttons: Element[]): Element | undefined {
  const shown = buttons.filter(isVisible);
  const [first] = shown;
  if (!first || !haveDifferentNames(shown)) return nearestOf(field, shown)[0] ?? buttons[0];
  const nearest = nearestOf(field, shown);
  if (nearest.includes(first)) return first;
  const listed = [...new Set([...nearest, ...shown])]
    .slice(0, MAX_LISTED_BUTTONS)
    .map((each) => `\n- ${describeCandidate(each)}`);
  throw new CommandError(
    'not_actionable',
    `The form was not submitted, since it has several buttons. Click the one that you mean:${listed.join('')}\n`,
  );
}

/** A note for the reply that names the button used, if the form has several different buttons. */
export function describeButtonUsed(
  button: Element | undefined,
  buttons: Element[],
  byEnter = false,
): string | undefined {
  if (!button || !haveDifferentNames([button, ...buttons.filter(isVisible)])) return undefined;
  const use = byEnter ? 'Enter was pressed, which by default stands for' : 'The one used is';
  return `The form has several buttons. ${use} ${describeElement(button)}.`;
}

function haveDifferentNames(buttons: Element[]): boolean {
  return new Set(buttons.map((button) => nameOf(button))).size > 1;
}

function nearestOf(field: Element, buttons: Element[]): Element[] {
  const groups = flatAncestors(field).map((around) => buttons.filter((button) => flatContains(around, button)));
  return groups.find((group) => group.length > 0) ?? [];
}
