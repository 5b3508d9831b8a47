import { MASK } from '../../common/secrets/mask';
import { mayShow } from '../../common/secrets/masked-match';
import { matchesSelector } from '../dom';
import { flatAncestors, flatChildren } from './flat-tree';
import { hasValuesToMask, maskAndTidy, maskedAttribute, maskedData } from './masking';
import { captionOf, gatherText } from './text';
import { isInline } from './visibility';

/** The lines and labelled elements that may show `wanted`, with part of it under a mask. */
export function maskedLinesLike(wanted: string, root: Element = document.documentElement): Element[] {
  if (!hasValuesToMask()) return [];
  const found = new Set<Element>();
  const linesWithMask = new Set<Element>();
  gatherText(root, (element, text) => {
    const labels = [
      maskedAttribute(element, 'aria-label'),
      maskedAttribute(element, 'alt'),
      maskAndTidy(captionOf(element)),
    ];
    if (labels.some((label) => label && mayShow(label, wanted))) found.add(element);
    if (!text.includes(MASK)) return;
    if (flatChildren(element).some((child) => child instanceof Text && maskedData(child).includes(MASK))) {
      linesWithMask.add(flatAncestors(element).find((each) => each === root || standsAlone(each)) ?? root);
    }
    if (linesWithMask.has(element) && mayShow(text, wanted)) found.add(element);
  });
  return [...found];
}

/**
 * Whether an element is quoted as a line of its own. An inline element, such as a bold word, is quoted with its line.
 */
export function standsAlone(element: Element): boolean {
  return !isInline(element, getComputedStyle(element).display) || matchesSelector(element, 'a[href], [role]');
}
