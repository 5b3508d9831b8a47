// A list or a calendar is often drawn at the end of the body, with nothing that ties it to its field. What
// gives it away is that it appeared as the field was used.
import { flatAncestors, flatContains, flatElements } from '../../reading/flat-tree';

const DEEPEST_IN_POPUP = 14;

let shownBefore = new WeakSet<Element>();

export function noteWhatIsShown(): void {
  shownBefore = new WeakSet(flatElements().filter(isShown));
}

export function hasAppeared(element: Element): boolean {
  return !shownBefore.has(element);
}

/** Copies that are kept for screen readers, or for measuring, have no room. */
export function isShown(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 2 && height > 2;
}

/** The outermost box around an element that floats over the page, short of one that also holds the field. */
export function popupAround(element: Element, field: Element): Element | undefined {
  let popup: Element | undefined;
  for (const each of flatAncestors(element).take(DEEPEST_IN_POPUP)) {
    if (flatContains(each, field)) break;
    if (/absolute|fixed/.test(getComputedStyle(each).position)) popup = each;
  }
  return popup;
}
