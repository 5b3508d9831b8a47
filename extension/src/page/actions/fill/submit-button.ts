import { CommandError } from '../../../protocol/failure';
import { describeCandidate, describeElement } from '../../reading/describe';
import { flatAncestors, flatContains } from '../../reading/flat-tree';
import { nameOf } from '../../reading/names';
import { isVisible } from '../../reading/visibility';

const LISTED = 6;

/**
 * The button to click for a field: the form's first, which Enter would use, if no other is nearer to the field.
 * One form can hold a search box, bulk actions and several tabs, each with a button of its own.
 */
export function submitButtonFor(field: Element, buttons: Element[]): Element | undefined {
  const shown = buttons.filter(isVisible);
  const [first] = shown;
  if (!first || !differ(shown)) return nearestOf(field, shown)[0] ?? buttons[0];
  const nearest = nearestOf(field, shown);
  if (nearest.includes(first)) return first;
  const listed = [...new Set([...nearest, ...shown])].slice(0, LISTED).map((each) => `\n- ${describeCandidate(each)}`);
  throw new CommandError(
    'not_actionable',
    `The form was not submitted, since it has several buttons. Click the one that you mean:${listed.join('')}\n`,
  );
}

/** Names the button that a form is sent by, where it could have been another. */
export function noteOnButton(button: Element | undefined, buttons: Element[], byEnter = false): string | undefined {
  if (!button || !differ([button, ...buttons.filter(isVisible)])) return undefined;
  const use = byEnter ? 'Enter was pressed, which by default stands for' : 'The one used is';
  return `The form has several buttons. ${use} ${describeElement(button)}.`;
}

function differ(buttons: Element[]): boolean {
  return new Set(buttons.map((button) => nameOf(button))).size > 1;
}

function nearestOf(field: Element, buttons: Element[]): Element[] {
  const groups = flatAncestors(field).map((around) => buttons.filter((button) => flatContains(around, button)));
  return groups.find((group) => group.length > 0) ?? [];
}
