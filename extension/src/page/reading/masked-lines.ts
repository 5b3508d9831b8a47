import { MASK } from '../../common/secrets/mask';
import { mayShow } from '../../common/secrets/masked-wording';
import { fits } from '../dom';
import { flatAncestors, flatChildren } from './flat-tree';
import { attributeOf, dataOf, hasValuesToMask, tidy } from './masking';
import { captionOf, gatherText } from './text';
import { isInline } from './visibility';

/** The lines and labelled elements that may show `wanted`, with part of it under a mask. */
export function maskedLinesLike(wanted: string, root: Element = document.documentElement): Element[] {
  if (!hasValuesToMask()) return [];
  const found = new Set<Element>();
  const awaited = new Set<Element>();
  gatherText(root, (element, text) => {
    const labels = [attributeOf(element, 'aria-label'), attributeOf(element, 'alt'), tidy(captionOf(element))];
    if (labels.some((label) => label && mayShow(label, wanted))) found.add(element);
    if (!text.includes(MASK)) return;
    if (flatChildren(element).some((child) => child instanceof Text && dataOf(child).includes(MASK))) {
      awaited.add(flatAncestors(element).find((each) => each === root || standsAlone(each)) ?? root);
    }
    if (awaited.has(element) && mayShow(text, wanted)) found.add(element);
  });
  return [...found];
}

/** A word in bold is told with the line around it. */
export function standsAlone(element: Element): boolean {
  return !isInline(element, getComputedStyle(element).display) || fits(element, 'a[href], [role]');
}
