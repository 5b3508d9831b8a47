import { CommandError } from '../../protocol/failure';
import type { Point } from '../../protocol/wire';
import { holds } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors, focusedElement } from '../reading/flat-tree';
import { mask } from '../reading/masking';
import { elementOf } from '../refs';
import { isTextField, textIn } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { whileWatching } from './action-watch';
import { reaches } from './aim';
import { elementAt, pointsOf } from './geometry';
import { uncoverMiddle } from './sticky-bars';

/** How far past its middle a neighbour is met, as a share of its size. Sortable lists swap only beyond the middle. */
const PAST_MIDDLE = 0.2;

let isTaken = false;
const statesBefore = new WeakMap<Element, string>();

/** Readies a document for one end of a drag, which may neither take text from a secret nor put any into one. */
export function beginDrag(ref: string): void {
  const element = elementOf(ref);
  if (flatAncestors(element).some(holdsSecret)) {
    throw new CommandError(
      'not_actionable',
      `${describeElement(element)} holds a secret, and cannot be part of a drag.`,
    );
  }
  // A press on selected text would drag that text.
  const focused = focusedElement();
  if (focused instanceof HTMLElement && holdsSecret(focused)) focused.blur();
  getSelection()?.removeAllRanges();

  isTaken = false;
  statesBefore.set(element, stateOf(element));
  const signal = whileWatching();
  const spareSecrets = (event: Event) => {
    if (event.composedPath().some((node) => node instanceof Element && holdsSecret(node))) event.preventDefault();
  };
  addEventListener('beforeinput', spareSecrets, { capture: true, signal });
  const take = () => {
    isTaken = true;
  };
  addEventListener('drop', take, { capture: true, signal });
  const observer = new MutationObserver((records) => {
    if (records.some(({ removedNodes }) => [...removedNodes].some((node) => holds(node, element)))) take();
  });
  for (const root of [document, element.getRootNode()]) observer.observe(root, { subtree: true, childList: true });
  signal.addEventListener('abort', () => observer.disconnect());
}

/** Where to let go: in the middle, or for an element of the dragged one's kind a little beyond it. */
export function dropPoint(ref: string, draggedRef: string | undefined): Point {
  const element = elementOf(ref);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  uncoverMiddle(element);
  const box = element.getBoundingClientRect();
  const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const dragged = draggedRef === undefined ? undefined : elementOf(draggedRef);
  const sibling = dragged && flatAncestors(dragged).find((each) => each.parentNode === element.parentNode);
  if (!sibling || sibling.localName !== element.localName) return middle;
  const from = sibling.getBoundingClientRect();
  return {
    x: middle.x + Math.sign(Math.round(box.left - from.left)) * PAST_MIDDLE * (right - left),
    y: middle.y + Math.sign(Math.round(box.top - from.top)) * PAST_MIDDLE * (bottom - top),
  };
}

/** Whether the page took a drop, or moved either end while the drag passed over it. */
export function tookDrop(): boolean {
  return isTaken;
}

/** Whether an end of the drag has another place, size or content than it had. */
export function hasChanged(ref: string): boolean {
  const element = elementOf(ref);
  return stateOf(element) !== statesBefore.get(element);
}

function stateOf(element: Element): string {
  let { x, y, width, height } = element.getBoundingClientRect();
  for (const pane of flatAncestors(element).drop(1)) {
    x += pane.scrollLeft;
    y += pane.scrollTop;
  }
  const value = element instanceof HTMLInputElement ? element.value : element.ariaValueNow;
  return [...[x, y, width, height].map(Math.round), element.childElementCount, element.textContent, value].join();
}

function holdsSecret(element: Element): boolean {
  return isTextField(element) && (isSecretField(element) || mask(textIn(element)) !== textIn(element));
}

export function isInView(ref: string): boolean {
  const element = elementOf(ref);
  return pointsOf(element).some((point) => reaches(element, elementAt(point)));
}
