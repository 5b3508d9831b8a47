// Measures how much of an element or a page a screenshot can show.
import { intersection, isSmaller } from '../../common/box';
import type { Box, FrameBox } from '../../protocol/page-calls/reading';
import { uncoverMiddle } from '../actions/sticky-bars';
import { elementOf, refOf } from '../refs';
import { flatAncestors, flatElements } from './flat-tree';
import { frameMatrix } from './frame-matrix';
import { isFrameElement } from './iframes';

/** A pane that takes up less of the viewport, or of the element, is not reported as having more content. */
const MIN_PANE_SHARE = 0.25;

/**
 * Scrolls an element into view, and returns the part of its box that its panes do not clip, in viewport coordinates.
 */
export function boxOf(ref: string): { box: Box; isCut: boolean; frame: FrameBox } {
  const element = elementOf(ref);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (element.getBoundingClientRect().height < innerHeight) uncoverMiddle(element);
  const whole = toBox(element.getBoundingClientRect());
  let box = whole;
  for (const each of flatAncestors(element)) {
    if (each !== element && isPane(each)) box = intersection(box, toBox(each.getBoundingClientRect()));
    if (getComputedStyle(each).position === 'fixed') break;
  }
  // An absolutely positioned element can lie outside a pane that it belongs to.
  if (box.width === 0 || box.height === 0) box = whole;
  return { box, isCut: isSmaller(box, whole), frame: frameBoxOf(element) };
}

/** The whole of the document, as far as it scrolls. */
export function pageBox(): Box {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const { width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return { x: 0, y: 0, width: Math.max(scrollWidth, width), height: Math.max(scrollHeight, height) };
}

/** The ref of a large pane or frame, in the page or in the element `ref`, that has content scrolled out of sight. */
export function paneWithHiddenContent(ref?: string): string | undefined {
  const root = ref ? elementOf(ref) : document.documentElement;
  const areaOf = (element: Element) => element.clientWidth * element.clientHeight;
  const minArea = Math.min(areaOf(root), innerWidth * innerHeight) * MIN_PANE_SHARE;
  const hasMore = (element: Element) => {
    const inner = isFrameElement(element) && (element as HTMLIFrameElement).contentDocument?.scrollingElement;
    return inner ? overflows(inner) : isPane(element);
  };
  const pane = flatElements(root).find((element) => areaOf(element) >= minArea && hasMore(element));
  return pane && refOf(pane);
}

export function frameBoxOf(iframe: Element): FrameBox {
  const { a, b, e: x, f: y } = frameMatrix(iframe as HTMLElement);
  const scale = Math.hypot(a, b);
  return { x, y, width: iframe.clientWidth * scale, height: iframe.clientHeight * scale, scale };
}

export function toBox({ x, y, width, height }: DOMRect): Box {
  return { x, y, width, height };
}

function isPane(element: Element): boolean {
  const root = document.documentElement;
  // The body's overflow applies to the viewport, unless the root element sets its own.
  if (element === root || (element === document.body && getComputedStyle(root).overflow === 'visible')) return false;
  return overflows(element) && /auto|scroll/.test(getComputedStyle(element).overflow);
}

function overflows({ scrollHeight, clientHeight, scrollWidth, clientWidth }: Element): boolean {
  return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
}
