import { matchesSelector } from '../dom';
import { isClickTarget } from '../reading/clickable';
import { isCodeEditorRoot } from '../reading/editors';
import { flatAncestors, flatContains } from '../reading/flat-tree';
import { visibleText } from '../reading/text';

// Detects clickable elements inside another element, such as a button in a row.

const PLAIN_CONTROLS = 'a[href], button, input, select, [role=button], [role=link]';

/** The clickable element inside `outer` that would handle a click on `hit`. */
export function innerTargetAt(outer: Element, hit: Element): Element | undefined {
  const labelledControl = outer instanceof HTMLLabelElement ? outer.control : undefined;
  // An outline shows a code editor as one field, so its text is no separate target.
  const hasParts = !isCodeEditorRoot(outer);
  return ancestorsBelow(outer, hit).find(
    (each) => each !== labelledControl && (matchesSelector(each, PLAIN_CONTROLS) || (hasParts && isClickTarget(each))),
  );
}

export function hasControlAt(outer: Element, hit: Element): boolean {
  return ancestorsBelow(outer, hit).some((each) => matchesSelector(each, PLAIN_CONTROLS));
}

/** Whether `outer` only wraps `inner`, as a cell wraps its only link, so that clicking either is the same. */
export function onlyWraps(outer: Element, inner: Element): boolean {
  if (takesClicks(outer) && matchesSelector(inner, PLAIN_CONTROLS)) return false;
  const text = visibleText(outer);
  return text === visibleText(inner) && (text !== '' || !takesClicks(outer));
}

export function takesClicks(element: Element): boolean {
  return (
    isClickTarget(element) ||
    matchesSelector(element, 'tr, [onclick]') ||
    getComputedStyle(element).cursor === 'pointer'
  );
}

/** `hit` and its ancestors up to, but not including, `outer`. */
function ancestorsBelow(outer: Element, hit: Element): Element[] {
  if (!flatContains(outer, hit)) return [];
  const ancestors = [...flatAncestors(hit)];
  return ancestors.slice(0, ancestors.indexOf(outer));
}
