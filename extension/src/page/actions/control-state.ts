import { fits } from '../dom';
import { flatAncestors } from '../reading/flat-tree';
import { CONTROLS, roleOf } from '../reading/roles';

/** Whether the element, or a control around it, is disabled. */
export function isDisabled(element: Element): boolean {
  if (element instanceof HTMLLabelElement && element.control?.matches(':disabled')) return true;
  for (const each of flatAncestors(element)) {
    if (fits(each, ':disabled:not(fieldset)')) return true;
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

/** Whether events at this element go to another document. */
export function showsDocument(element: Element): element is HTMLElement {
  return fits(element, 'iframe, frame, embed, object, fencedframe');
}
