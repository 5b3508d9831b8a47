import type { Direction } from '../../protocol/wire';
import { describeElement } from '../reading/describe';
import { flatAncestors, flatContains, flatElements } from '../reading/flat-tree';
import { isPane } from '../reading/virtual-lists';
import { elementOf, refOf } from '../refs';
import { centreOf, elementAt } from './geometry';
import { uncoverMiddle } from './sticky-bars';

// Scrolls the page, a scrollable pane, or an element into view.

/** A step is less than a full screen, so that no row is skipped under a sticky header. */
const STEP_FRACTION = 0.85;
const SCROLL_TO_END_PX = 10_000_000;

let describePosition = () => '';

/** Describes the position after the last scroll. Called once the page has settled, since a pane may grow on scroll. */
export const scrollPosition = () => describePosition();

/** Scrolls. Returns a sentence for the reply in the cases that `scrollPosition` does not describe. */
export function scroll(ref: string | undefined, direction: Direction | undefined): string {
  const element = ref ? elementOf(ref) : undefined;
  describePosition = () => '';
  if (element && !direction) {
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    uncoverMiddle(element);
    return element.checkVisibility() ? '' : `${describeElement(element)} is not visible, so nothing was scrolled.`;
  }
  const sideways = direction === 'left' || direction === 'right';
  const pane = paneOf(element, sideways);
  const isOwnPane = element ? flatContains(element, pane) : canScroll(pane, sideways);
  if (!isOwnPane && sendWheelEvent(element, direction))
    return 'A script scrolls this pane, and was given a turn of the wheel.';
  const [position, view, whole] = sideways
    ? (['scrollLeft', 'clientWidth', 'scrollWidth'] as const)
    : (['scrollTop', 'clientHeight', 'scrollHeight'] as const);
  const sign = direction === 'up' || direction === 'left' || direction === 'top' ? -1 : 1;
  const distance = direction === 'top' || direction === 'bottom' ? pane[whole] : pane[view] * STEP_FRACTION;
  const before = pane[position];
  pane.scrollBy({ [sideways ? 'left' : 'top']: sign * distance, behavior: 'instant' });

  const name = pane === pageScroller() ? 'The page' : `The pane [ref=${refOf(pane)}]`;
  if (pane[position] === before) return `${name} cannot scroll any further that way.`;
  describePosition = () => {
    const range = pane[whole] - pane[view];
    return range > 0 ? `${name} is scrolled to ${Math.round((100 * Math.abs(pane[position])) / range)}%.` : '';
  };
  return '';
}

/** Sends a wheel event to a pane with custom scroll bars, which hides its overflow. True if the pane handled it. */
function sendWheelEvent(element: Element | undefined, direction: Direction | undefined): boolean {
  const isScripted = (each: Element) => /hidden|clip/.test(getComputedStyle(each).overflowY) && isPane(each);
  const inside = [...flatElements(element).filter(isScripted)].sort((a, b) => areaOf(b) - areaOf(a))[0];
  const pane = inside ?? (element && flatAncestors(element).find(isScripted));
  if (!pane) return false;
  const sign = direction === 'up' || direction === 'left' || direction === 'top' ? -1 : 1;
  const distance =
    sign * (direction === 'top' || direction === 'bottom' ? SCROLL_TO_END_PX : pane.clientHeight * STEP_FRACTION);
  const delta = direction === 'left' || direction === 'right' ? { deltaX: distance } : { deltaY: distance };
  const hit = elementAt(centreOf(pane));
  const wheel = new WheelEvent('wheel', { ...delta, bubbles: true, cancelable: true, composed: true });
  return !(hit && flatContains(pane, hit) ? hit : pane).dispatchEvent(wheel);
}

/** The pane to scroll: the element, one inside it or one around it. Else the page, or its largest pane. */
function paneOf(element: Element | undefined, sideways: boolean): Element {
  const scrolls = (each: Element) => canScroll(each, sideways);
  const largestIn = (root?: Element) =>
    [...flatElements(root).filter(scrolls)].sort((a, b) => areaOf(b) - areaOf(a))[0];
  const page = pageScroller();
  const root = element ?? document.querySelector(':modal, [aria-modal=true]') ?? undefined;
  const own = root && (scrolls(root) ? root : (largestIn(root) ?? [...flatAncestors(root)].find(scrolls)));
  return own ?? (scrolls(page) ? page : (largestIn() ?? page));
}

function canScroll(element: Element, sideways: boolean): boolean {
  const overflow = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (overflow <= 1) return false;
  return (
    element === pageScroller() || /auto|scroll/.test(getComputedStyle(element)[sideways ? 'overflowX' : 'overflowY'])
  );
}

const pageScroller = () => document.scrollingElement ?? document.documentElement;
const areaOf = (element: Element) => element.clientWidth * element.clientHeight;
