import { containsNode } from '../dom';

/** The elements that the current action has sent input to. */
const actedOn = new Set<Element>();

export function markActedOn(element: Element, actionEnded: AbortSignal): void {
  actedOn.add(element);
  actionEnded.addEventListener('abort', () => actedOn.delete(element));
}

export function hasActed(): boolean {
  return actedOn.size > 0;
}

/** Whether an input of the current action went to this element, or to a part of it. */
export function wasActedOn(element: Element | undefined): boolean {
  if (!element || actedOn.size === 0) return false;
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return actedOn.values().some((each) => containsNode(element, each) || each === control);
}

/** Whether this element is inside one that the current action has sent input to. */
export function isInActedOn(element: Element): boolean {
  return actedOn.values().some((each) => containsNode(each, element));
}
