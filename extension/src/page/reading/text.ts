import { flatChildren } from './flat-tree';
import { maskAndTidy, maskedData } from './masking';
import { drawnChildren, isInline, styleIfDrawn } from './visibility';

// Reads the text of elements, masked.

/** The text that a person sees in an element, masked. What is typed into a field is not part of it. */
export function visibleText(element: Element): string {
  return maskAndTidy(gatherText(element));
}

export function comparable(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/**
 * Collects an element's visible text, and calls `visit` with the text of each rendered element, children first. An
 * element for which `isSkipped` is true counts as empty.
 */
export function gatherText(
  element: Element,
  visit?: (element: Element, text: string) => void,
  isSkipped?: (element: Element) => boolean,
): string {
  const style = styleIfDrawn(element);
  if (!style) return '';
  const visible = style.visibility === 'visible';
  let text = visible ? captionOf(element) : '';
  for (const child of isSkipped?.(element) ? [] : drawnChildren(element, style)) {
    if (child instanceof Element) text += gatherText(child, visit, isSkipped);
    else if (visible && child instanceof Text) text += maskedData(child);
  }
  visit?.(element, text);
  return isInline(element, style.display) ? text : ` ${text} `;
}

/** All of an element's text, drawn or not, masked. */
export function wholeText(element: Element): string {
  const textOf = (node: Node): string => {
    if (node instanceof Text) return maskedData(node);
    const isContent = node instanceof Element && node.localName !== 'script' && node.localName !== 'style';
    return isContent ? flatChildren(node).map(textOf).join('') : '';
  };
  return maskAndTidy(textOf(element));
}

/** The caption of an `<input>` button. */
export function captionOf(element: Element): string {
  if (!(element instanceof HTMLInputElement)) return '';
  const fallback = { submit: 'Submit', reset: 'Reset', button: '' }[element.type];
  return fallback === undefined ? '' : element.value || fallback;
}
