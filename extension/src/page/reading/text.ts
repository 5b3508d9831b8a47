import { flatChildren } from './flat-tree';
import { dataOf, tidy } from './masking';
import { drawnChildren, isInline, styleIfDrawn } from './visibility';

/** The text that a person sees in an element, masked. What is typed into a field is not part of it. */
export function visibleText(element: Element): string {
  return tidy(gatherText(element));
}

export function comparable(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/**
 * Collects an element's visible text, and offers each drawn element's to `meet`, children first.
 * An element that `passesOver` names counts as empty.
 */
export function gatherText(
  element: Element,
  meet?: (element: Element, text: string) => void,
  passesOver?: (element: Element) => boolean,
): string {
  const style = styleIfDrawn(element);
  if (!style) return '';
  const visible = style.visibility === 'visible';
  let text = visible ? captionOf(element) : '';
  for (const child of passesOver?.(element) ? [] : drawnChildren(element, style)) {
    if (child instanceof Element) text += gatherText(child, meet, passesOver);
    else if (visible && child instanceof Text) text += dataOf(child);
  }
  meet?.(element, text);
  return isInline(element, style.display) ? text : ` ${text} `;
}

/** All of an element's text, drawn or not, masked. */
export function wholeText(element: Element): string {
  const textOf = (node: Node): string => {
    if (node instanceof Text) return dataOf(node);
    const isContent = node instanceof Element && node.localName !== 'script' && node.localName !== 'style';
    return isContent ? flatChildren(node).map(textOf).join('') : '';
  };
  return tidy(textOf(element));
}

/** The words on a button that is an input. */
export function captionOf(element: Element): string {
  if (!(element instanceof HTMLInputElement)) return '';
  const fallback = { submit: 'Submit', reset: 'Reset', button: '' }[element.type];
  return fallback === undefined ? '' : element.value || fallback;
}
