import { CommandError } from '../../protocol/failure';
import type { Point } from '../../protocol/wire';
import { containsNode } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors, focusedElement } from '../reading/flat-tree';
import { mask } from '../reading/masking';
import { elementOf } from '../refs';
import { isTextField, textIn } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { actionSignal } from './action-watch';
import { countsAsHit } from './aim';
import { elementAt, pointsOf } from './geometry';
import { uncoverMiddle } from './sticky-bars';

// The page's side of a drag: protects secret fields, picks the drop point and detects whether the drag had an effect.

/** How far past a sibling's middle to drop, as a share of its size. Sortable lists swap only beyond the middle. */
const PAST_MIDDLE = 0.2;

let wasDropped = false;
const statesBefore = new WeakMap<Element, string>();

/** Prepares for a drag from or to the element. A drag may not move text out of a secret field, or into one. */
export function beginDrag(ref: string): void {
  const element = elementOf(ref);
  if (flatAncestors(element).some(holdsSecret)) {
    throw new CommandError(
      'not_actionable',
      `${describeElement(element)} holds a secret, and cannot be part of a drag.`,
    );
  }
  // Clears the focus and the selection, since a press on selected text would drag that text.
  const focused = focusedElement();
  if (focused instanceof HTMLElement && holdsSecret(focused)) focused.blur();
  getSelection()?.removeAllRanges();

  wasDropped = false;
  statesBefore.set(element, stateOf(element));
  const signal = actionSignal();
  const blockSecretInput = (event: Event) => {
    if (event.composedPath().some((node) => node instanceof Element && holdsSecret(node))) event.preventDefault();
  };
  addEventListener('beforeinput', blockSecretInput, { capture: true, signal });
  const markDropped = () => {
    wasDropped = true;
  };
  addEventListener('drop', markDropped, { capture: true, signal });
  const observer = new MutationObserver((records) => {
    if (records.some(({ removedNodes }) => [...removedNodes].some((node) => containsNode(node, element))))
      markDropped();
  });
  for (const root of [document, element.getRootNode()]) observer.observe(root, { subtree: true, childList: true });
  signal.addEventListener('abort', () => observer.disconnect());
}

/** Where to drop: the element's middle, or a little beyond it if the element is a sibling of the dragged one. */
export function dropPoint(ref: string, draggedRef: string | undefined): Point {
  const element = elementOf(ref);
  // A library scrolls on while the pointer is at an edge, and the drop then misses.
  const position = isInView(ref) ? 'nearest' : 'center';
  element.scrollIntoView({ block: position, inline: position, behavior: 'instant' });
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

/** Whether the page got a drop event, or moved the source or the target during the drag. */
export function wasDropAccepted(): boolean {
  return wasDropped;
}

/** Whether the position, size or content of the drag's source or target has changed since `beginDrag`. */
export function hasDragEndChanged(ref: string): boolean {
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

export function holdsSecret(element: Element): boolean {
  return isTextField(element) && (isSecretField(element) || mask(textIn(element)) !== textIn(element));
}

export function isInView(ref: string): boolean {
  const element = elementOf(ref);
  return pointsOf(element).some((point) => countsAsHit(element, elementAt(point)));
}
