// Fixed and sticky bars cover a part of the viewport or of a pane, and `scrollIntoView` does not know of them.
import type { Point } from '../../protocol/wire';
import { flatAncestors, flatContains } from '../reading/flat-tree';
import { centreOf, elementAt } from './geometry';

/** In CSS pixels: the narrowest gap between bars that is found. */
const PROBE_STEP = 12;
/** Further columns to probe, as shares of the width, for bars at a side and at the top or bottom together. */
const COLUMNS = [0.5, 0.25, 0.75, 0.1, 0.9];

/**
 * Scrolls the element's panes and the page so that its point `place()` leaves the bars, until `isClear()`.
 * If that cannot be done, each is left where it was.
 */
export function scrollClearOfBars(element: Element, place: () => Point, isClear: () => boolean): boolean {
  const panes = scrollersAround(element);
  const starts = panes.map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  // A pane's own bars can be seen only once the page has brought the pane from under the page's.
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

/** For an element that has been scrolled to: if a bar lies over its middle, scrolls that into the open. */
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

/** Innermost first. Nothing outside a fixed box moves what is in it. */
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

/** The middles of the stretches that no bar covers: above and below `from`, then beside it, then elsewhere. */
function* freePointsIn(pane: Element, element: Element, from: Point): Generator<Point> {
  const isOpen = (point: Point) => {
    const hit = elementAt(point);
    return hit !== undefined && flatContains(pane, hit) && isFree(hit, element);
  };
  const inColumn = (x: number) => middlesOf(innerHeight, (y) => isOpen({ x, y })).map((y) => ({ x, y }));
  yield* inColumn(from.x);
  yield* middlesOf(innerWidth, (x) => isOpen({ x, y: from.y })).map((x) => ({ x, y: from.y }));
  if (pane.scrollWidth > pane.clientWidth) for (const share of COLUMNS) yield* inColumn(innerWidth * share);
}

/** The middles of the open stretches of a line, the longest first. */
function middlesOf(length: number, isOpen: (at: number) => boolean): number[] {
  const stretches: { start: number; end: number }[] = [];
  for (let at = PROBE_STEP / 2; at < length; at += PROBE_STEP) {
    if (!isOpen(at)) continue;
    const last = stretches.at(-1);
    if (last?.end === at - PROBE_STEP) last.end = at;
    else stretches.push({ start: at, end: at });
  }
  return stretches.sort((a, b) => b.end - b.start - (a.end - a.start)).map(({ start, end }) => (start + end) / 2);
}

function isFree(hit: Element | undefined, element: Element): boolean {
  return hit !== undefined && !isInBar(hit, element);
}

/** Whether `hit` stays in its place while `element` scrolls. */
function isInBar(hit: Element, element: Element): boolean {
  const bar = flatAncestors(hit).find((each) => /fixed|sticky/.test(getComputedStyle(each).position));
  return bar !== undefined && !flatContains(bar, element);
}
