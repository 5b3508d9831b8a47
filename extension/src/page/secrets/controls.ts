import { shadowRootOf } from '../reading/flat-tree';
import { cachePerTask } from './cache-per-task';

// Finds and reads text fields, also inside shadow roots.

const NOT_TYPED_INTO = new Set([
  'button',
  'checkbox',
  'color',
  'file',
  'hidden',
  'image',
  'radio',
  'range',
  'reset',
  'submit',
]);

/** Whether an element holds text that somebody types: an input, a text area or the root of an editor. */
export function isTextField(element: Element): element is HTMLElement {
  if (element instanceof HTMLInputElement) return !NOT_TYPED_INTO.has(element.type);
  return element instanceof HTMLTextAreaElement || isEditor(element);
}

/** The outermost element of an editable region. */
export function isEditor(element: Element): boolean {
  if (!(element instanceof HTMLElement)) return false;
  if ('editContext' in element && element.editContext) return true;
  if (element.localName === 'body') return element.isContentEditable;
  const isEditable = element.hasAttribute('contenteditable') && element.isContentEditable;
  return isEditable && !element.parentElement?.isContentEditable;
}

/** The unmasked text of a text field. Empty for a select or a toggle, whose label is the site's own, public text. */
export function textIn(field: Element): string {
  if (!isTextField(field)) return '';
  return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement
    ? field.value
    : field.innerText.trim();
}

/** The parent, or at the top of a shadow root its host. */
export function parentOf(element: Element): Element | null {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
}

/** Every input, text area and editable element of a document. */
export const fieldsIn = cachePerTask((root: Document) => deepQuery(root, 'input, textarea, [contenteditable]'));

/** The inputs that take text, in order. */
export const textInputs = cachePerTask((root: Document) => {
  const inputs = fieldsIn(root).filter(
    (field): field is HTMLInputElement => field instanceof HTMLInputElement && isTextField(field),
  );
  return { inputs, indexOfInput: new Map(inputs.map((input, place) => [input, place])) };
});

/**
 * Whether a field still has the value from its HTML. The `value` attribute does not show that, since frameworks copy
 * typed text into it. But a clone of the field follows a change of that attribute only if nothing has set the value.
 */
export function hasMarkupValue(field: Element): boolean {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return false;
  if (field.value === '' || field.defaultValue === '') return false;
  const copy = document.createElement('template').content.ownerDocument.importNode(field, true);
  copy.defaultValue = '';
  return copy.value === '';
}

/** The elements below a root that match, in shadow roots too. */
export function deepQuery(root: ParentNode, selector: string, found: Element[] = []): Element[] {
  for (const match of root.querySelectorAll(selector)) found.push(match);
  if (root instanceof Element) enter(root);
  const all = root.querySelectorAll(':not(td, tr, th, a, li, option, button)');
  for (let i = 0; i < all.length; i++) enter(all[i] as Element);
  return found;

  function enter(element: Element): void {
    const shadow = shadowRootOf(element);
    if (shadow) deepQuery(shadow, selector, found);
  }
}
