// Scrolls an element out from under fixed and sticky bars, which `scrollIntoView` ignores.
import type { Point } from '../../protocol/wire';
import { flatAncestors, flatContains } from '../reading/flat-tree';
import { centreOf, elementAt } from './geometry';

/** In CSS pixels: the narrowest gap between bars that is found. */
const PROBE_STEP = 12;
/** More columns to probe, as shares of the width, for pages with both a side bar and a top or bottom bar. */
const COLUMNS = [0.5, 0.25, 0.75, 0.1, 0.9];

/**
 * Scrolls the element's panes and the page to move the point `place()` out from under the bars, until `isClear()`. If
 * that fails, restores all scroll positions.
 */
export function scrollClearOfBars(element: Element, place: () => Point, isClear: () => boolean): boolean {
  const panes = scrollersAround(element);
  const starts = panes.map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  // Two passes, since a pane's own bars can be found only after the pane is out from under the page's bars.
  for (const pane of panes.length > 1 ? [...panes, ...panes] : panes) {
    for (const free of freePointsIn(pane, element, place())) {
      const { x, y } = place();
      pane.scrollBy({ left: x - free.x, top: y - free.y, behavior: 'instant' });
      if (isClear()) return true;
    }
  }
  for (const { pane, ...start } of starts) pane.scrollTo({ ...start, behavior: 'instant' });
  return false;
}

/** For an element that is scrolled into view: if a bar covers its centre, scrolls until the centre is uncovered. */
export function uncoverMiddle(element: Element): void {
  const hit = () => elementAt(centreOf(element));
  const over = hit();
  if (!over || !isInBar(over, element)) return;
  scrollClearOfBars(
    element,
    () => centreOf(element),
    () => isFree(hit(), element),
  );
}

/** The scrollable ancestors, innermost first. Stops at a fixed box, since scrolling outside it does not move it. */
function scrollersAround(element: Element): Element[] {
  const page = document.scrollingElement ?? document.documentElement;
  const overflows = (each: Element) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth;
  const panes: Element[] = [];
  for (const each of flatAncestors(element)) {
    const { overflow, position } = getComputedStyle(each);
    if (each !== element && each !== page && /auto|scroll/.test(overflow) && overflows(each)) panes.push(each);
    if (position === 'fixed') return panes;
  }
  return overflows(page) ? [...panes, page] : panes;
}

/** The centres of the gaps that no bar covers: in the column of `from`, then in its row, then in other columns. */
function* freePointsIn(pane: Element, element: Element, from: Point): Generator<Point> {
  const isOpen = (point: Point) => {
    const hit = elementAt(point);
    return hit !== undefined && flatContains(pane, hit) && isFree(hit, element);
  };
  const inColumn = (x: number) => gapCentres(innerHeight, (y) => isOpen({ x, y })).map((y) => ({ x, y }));
  yield* inColumn(from.x);
  yield* gapCentres(innerWidth, (x) => isOpen({ x, y: from.y })).map((x) => ({ x, y: from.y }));
  if (pane.scrollWidth > pane.clientWidth) for (const share of COLUMNS) yield* inColumn(innerWidth * share);
}

/** The centres of the uncovered ranges along a line, the longest range first. */
function gapCentres(length: number, isOpen: (at: number) => boolean): number[] {
  const gaps: { start: number; end: number }[] = [];
  for (let at = PROBE_STEP / 2; at < length; at += PROBE_STEP) {
    if (!isOpen(at)) continue;
    const last = gaps.at(-1);
    if (last?.end === at - PROBE_STEP) last.end = at;
    else gaps.push({ start: at, end: at });
  }
  return gaps.sort((a, b) => b.end - b.start - (a.end - a.start)).map(({ start, end }) => (start + end) / 2);
}

function isFree(hit: Element | undefined, element: Element): boolean {
  return hit !== undefined && !isInBar(hit, element);
}

/** Whether `hit` is in a fixed or sticky bar that does not contain `element`. */
function isInBar(hit: Element, element: Element): boolean {
  const bar = flatAncestors(hit).find((each) => /fixed|sticky/.test(getComputedStyle(each).position));
  return bar !== undefined && !flatContains(bar, element);
}
