import { prefixOf } from '../documents/ref-prefix';
import { CommandError } from '../protocol/failure';

const numbers = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
let issued = 0;
let sweepAt = 1000;

/** An element's ref. It is the same for as long as the element lives, and no other ever gets it. */
export function refOf(element: Element): string {
  let number = numbers.get(element);
  if (number === undefined) {
    number = ++issued;
    numbers.set(element, number);
    elements.set(number, new WeakRef(element));
    if (elements.size > sweepAt) forgetCollected();
  }
  return `${globalThis.batonEngine?.refPrefix}${number}`;
}

export function elementOf(ref: string): Element {
  const element = lookUp(ref);
  if (element) return element;
  throw new CommandError(
    'stale_ref',
    "That ref's element is no longer on the page. Call browser_snapshot for current refs.",
  );
}

/** Whether a ref's element is here, was here, or is some other document's. */
export function standingOf(ref: string): 'present' | 'removed' | 'foreign' {
  if (prefixOf(ref) !== globalThis.batonEngine?.refPrefix) return 'foreign';
  return lookUp(ref) ? 'present' : 'removed';
}

function lookUp(ref: string): Element | undefined {
  const element = elements.get(Number(ref.replace(/^[a-z]+/, '')))?.deref();
  return element?.isConnected && element.ownerDocument === document && refOf(element) === ref ? element : undefined;
}

function forgetCollected(): void {
  for (const [number, element] of elements) {
    if (!element.deref()) elements.delete(number);
  }
  sweepAt = Math.max(1000, elements.size * 2);
}
