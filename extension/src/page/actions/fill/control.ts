import { CommandError } from '../../../protocol/failure';
import { matchesSelector } from '../../dom';
import { describeCandidate, describeElement } from '../../reading/describe';
import { codeEditorOf } from '../../reading/editors';
import { flatAncestors, flatContains, flatElements } from '../../reading/flat-tree';
import { roleOf } from '../../reading/roles';
import { codeBoxesOf } from '../../secrets/code-boxes';
import { isTextField } from '../../secrets/controls';

// Resolves the element that an agent named to the controls to fill, and classifies controls.

const FILLABLE_ROLES = /^(checkbox|radio|switch|menuitem(checkbox|radio)|combobox|listbox|slider)$/;
const NOT_FILLABLE = /^(button|submit|reset|image|hidden)$/;

/**
 * The controls to fill for an element: itself, the control that it labels, or those inside it, which form one group.
 */
export function controlsOf(element: Element): [Element, ...Element[]] {
  if (element instanceof HTMLLabelElement && element.control) return [element.control];
  const codeInput = codeEditorOf(element)?.input;
  if (codeInput) return [codeInput];
  const inner = [...flatElements(element).drop(1).filter(isFillable).take(200)];
  // Older comboboxes put their role on a wrapper of the input.
  if (isFillable(element)) return [(roleOf(element) === 'combobox' && inner.find(isShownText)) || element];
  const around = [...flatAncestors(element)].find((each) => isTextField(each) || roleOf(each) === 'combobox');
  if (around) return [around];

  const outermost = inner.filter((each) => !inner.some((other) => other !== each && flatContains(other, each)));
  if (outermost.filter(isDateSegment).length >= 3) return outermost.filter(isDateSegment) as [Element, ...Element[]];
  const shown = outermost.filter((each) => each.checkVisibility() && each.ariaHidden !== 'true');
  const [first, ...rest] = shown.length > 0 ? shown : outermost;
  if (!first) return [labelledBy(element)];
  const combobox = shown.filter((each) => roleOf(each) === 'combobox');
  if (combobox.length === 1 && rest.length === 1 && shown.some((each) => roleOf(each) === 'listbox')) {
    return controlsOf(combobox[0] as Element);
  }
  if (rest.length === 0 || codeBoxesOf(first)?.length === rest.length + 1) return controlsOf(first);
  if ([first, ...rest].every(isToggle) || [first, ...rest].every(isDateSegment)) return [first, ...rest];
  const listed = [first, ...rest].slice(0, 8).map((each) => `\n- ${describeCandidate(each)}`);
  throw new CommandError(
    'ambiguous_ref',
    `${describeElement(element)} holds several fields. Name one:${listed.join('')}`,
  );
}

function labelledBy(element: Element): Element {
  const label = element.closest('label')?.control;
  const root = element.getRootNode() as Document | ShadowRoot;
  const named = element.id ? root.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`) : null;
  const control = label ?? named;
  if (control && isFillable(control)) return control;
  const opener = flatAncestors(element)
    .take(3)
    .find((each) => isDropdown(each) || matchesSelector(each, '[aria-haspopup=dialog], [aria-haspopup=grid]'));
  if (opener) return opener;
  throw new CommandError(
    'not_actionable',
    `${describeElement(element)} is not a field, and holds none. Name the field itself, or use browser_click.`,
  );
}

function isFillable(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !NOT_FILLABLE.test(element.type);
  return (
    element instanceof HTMLSelectElement ||
    isTextField(element) ||
    isDateSegment(element) ||
    FILLABLE_ROLES.test(roleOf(element)) ||
    matchesSelector(element, '[aria-pressed], [aria-haspopup=listbox]')
  );
}

const isShownText = (element: Element) => isTextField(element) && element.checkVisibility();

export function isToggle(element: Element): boolean {
  if (element instanceof HTMLInputElement) return element.type === 'checkbox' || element.type === 'radio';
  return /checkbox|radio$|switch/.test(roleOf(element)) || element.hasAttribute('aria-pressed');
}

export function stateOfToggle(toggle: Element): 'true' | 'false' | 'mixed' {
  const aria = toggle.ariaChecked ?? toggle.ariaPressed;
  if (!(toggle instanceof HTMLInputElement)) return aria === 'true' || aria === 'mixed' ? aria : 'false';
  const isMixed = toggle.type === 'checkbox' && (toggle.indeterminate || aria === 'mixed');
  return isMixed ? 'mixed' : `${toggle.checked}`;
}

/** A part of a date that is a field of its own, or any other spin button that is not an `<input>`. */
export function isDateSegment(element: Element): boolean {
  return element.role === 'spinbutton' && !(element instanceof HTMLInputElement);
}

/** Whether an element's ARIA attributes or class say that it opens a list. */
export function isDropdown(element: Element): boolean {
  const hasDropdownClass = /(^|[\s_-])(select2?|dropdown|combo(box)?|choices|picker)($|[\s_-])/i.test(
    element.getAttribute('class') ?? '',
  );
  return (
    matchesSelector(element, '[aria-haspopup=listbox]') ||
    (hasDropdownClass && !matchesSelector(element, '[class*=item], [class^=select-], [class*=" select-"]'))
  );
}

export const invalidValue = (control: Element, problem: string) =>
  new CommandError('invalid_argument', `${describeElement(control)} ${problem}.`);
