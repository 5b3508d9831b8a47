import { flatChildren } from './flat-tree';
import { attributeOf, dataOf, tidy } from './masking';
import { drawnChildren, isInline, styleIfDrawn } from './visibility';

/** The text that a person sees in an element, masked. What is typed into a field is not part of it. */
export function visibleText(element: Element): string {
  return tidy(gatherText(element));
}

/** Whether the document shows this text, or names something by it. Case and spacing do not matter. */
export function showsText(text: string): boolean {
  const wanted = comparable(text);
  const labels: string[] = [];
  const shown = gatherText(document.documentElement, (element) => {
    const label = attributeOf(element, 'aria-label') ?? attributeOf(element, 'alt');
    if (label && element.checkVisibility({ visibilityProperty: true })) labels.push(label);
  });
  return [shown, ...labels].some((each) => comparable(tidy(each)).includes(wanted));
}

export function comparable(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Collects an element's visible text, and offers each drawn element's to `meet`, children first. */
export function gatherText(element: Element, meet?: (element: Element, text: string) => void): string {
  const style = styleIfDrawn(element);
  if (!style) return '';
  const visible = style.visibility === 'visible';
  let text = visible ? captionOf(element) : '';
  for (const child of drawnChildren(element, style)) {
    if (child instanceof Element) text += gatherText(child, meet);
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
