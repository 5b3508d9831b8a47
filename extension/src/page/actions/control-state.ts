import { matchesSelector } from '../dom';
import { flatAncestors } from '../reading/flat-tree';
import { CONTROLS, roleOf } from '../reading/roles';

// Predicates about an element that is about to get input.

/** Whether the element, or a control around it, is disabled. */
export function isDisabled(element: Element): boolean {
  if (element instanceof HTMLLabelElement && element.control?.matches(':disabled')) return true;
  for (const each of flatAncestors(element)) {
    if (matchesSelector(each, ':disabled:not(fieldset)')) return true;
    if (each.ariaDisabled === 'true' && (each === element || isControl(each) || isControl(element))) return true;
  }
  return false;
}

export function isControl(element: Element): boolean {
  return CONTROLS.has(roleOf(element));
}

export function isSubmitButton(element: Element): element is HTMLButtonElement | HTMLInputElement {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isButton && element.form !== null && (element.type === 'submit' || element.type === 'image');
}

/** Whether the element embeds another document, which then gets the events. */
export function embedsDocument(element: Element): element is HTMLElement {
  return matchesSelector(element, 'iframe, frame, embed, object, fencedframe');
}
