import { fits } from '../dom';
import { isTarget } from '../reading/clickable';
import { flatAncestors, flatContains } from '../reading/flat-tree';
import { visibleText } from '../reading/text';

const PLAIN_CONTROLS = 'a[href], button, input, select, [role=button], [role=link]';

/** The target inside `outer` that would take a click at `hit` for itself. */
export function innerTargetAt(outer: Element, hit: Element): Element | undefined {
  const own = outer instanceof HTMLLabelElement ? outer.control : undefined;
  return between(outer, hit).find((each) => each !== own && (fits(each, PLAIN_CONTROLS) || isTarget(each)));
}

export function hasControlAt(outer: Element, hit: Element): boolean {
  return between(outer, hit).some((each) => fits(each, PLAIN_CONTROLS));
}

/** Whether `outer` only wraps `inner`, as a cell does its one link, so that a click on the first means the second. */
export function onlyWraps(outer: Element, inner: Element): boolean {
  if (takesClicks(outer) && fits(inner, PLAIN_CONTROLS)) return false;
  const text = visibleText(outer);
  return text === visibleText(inner) && (text !== '' || !takesClicks(outer));
}

export function takesClicks(element: Element): boolean {
  return isTarget(element) || fits(element, 'tr, [onclick]') || getComputedStyle(element).cursor === 'pointer';
}

/** From `hit` outwards, without `outer`. */
function between(outer: Element, hit: Element): Element[] {
  if (!flatContains(outer, hit)) return [];
  const ancestors = [...flatAncestors(hit)];
  return ancestors.slice(0, ancestors.indexOf(outer));
}
