// Finds the list or calendar that a field opened. It is often rendered at the end of the body with no link to the
// field, so it is recognised by having appeared while the field was used.
import { flatAncestors, flatContains, flatElements } from '../../reading/flat-tree';

const MAX_POPUP_DEPTH = 14;

let shownBefore = new WeakSet<Element>();

export function recordShownElements(): void {
  shownBefore = new WeakSet(flatElements().filter(isShown));
}

export function hasAppeared(element: Element): boolean {
  return !shownBefore.has(element);
}

/** Excludes the tiny copies that pages keep for screen readers or for measuring. */
export function isShown(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 2 && height > 2;
}

/** The outermost absolute or fixed ancestor of an element that does not also contain the field. */
export function popupAround(element: Element, field: Element): Element | undefined {
  let popup: Element | undefined;
  for (const each of flatAncestors(element).take(MAX_POPUP_DEPTH)) {
    if (flatContains(each, field)) break;
    if (/absolute|fixed/.test(getComputedStyle(each).position)) popup = each;
  }
  return popup;
}
