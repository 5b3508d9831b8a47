import { findMeaningChange } from '../common/ref-checks/meaning';
import { prefixOf } from '../common/ref-prefix';
import { CommandError } from '../protocol/failure';
import { wasActedOn } from './ref-checks/acted-on';
import { type Reading, readAgain, readMeaning } from './ref-checks/read-meaning';

// Issues refs for elements, and resolves refs back to elements.

const MAX_REPLACED_REFS = 10_000;

/** The element that a ref was issued for, and what it represented at the time. */
interface IssuedRef {
  readonly element: WeakRef<Element>;
  reading: Reading;
}

const numbers = new WeakMap<Element, number>();
const entriesByNumber = new Map<number, IssuedRef>();
let lastNumber = 0;
let sweepAt = 1000;

/**
 * An element's ref. It stays the same while the element represents the same thing, and no other element ever gets it.
 * An element whose meaning has changed gets a new ref.
 *
 * @param showsPage whether the ref is for an outline of the whole page, in which the agent also sees its section
 */
export function refOf(element: Element, showsPage = false): string {
  let number = numbers.get(element) ?? 0;
  const entry = entriesByNumber.get(number);
  const reading = readMeaning(element);
  if (entry && !hasChanged(element, entry.reading, reading, showsPage)) {
    entry.reading = reading;
  } else {
    number = ++lastNumber;
    numbers.set(element, number);
    entriesByNumber.set(number, { element: new WeakRef(element), reading });
    if (entriesByNumber.size > sweepAt) forgetUnused();
  }
  return `${globalThis.batonEngine?.refPrefix}${number}`;
}

function hasChanged(element: Element, earlier: Reading, fresh: Reading, knowsSection: boolean): boolean {
  // An iframe keeps its ref whatever changes around it, since the ref links the frame's document to the element.
  if (element.localName === 'iframe') return false;
  const [actedOnElement, actedOnRow] = [wasActedOn(element), wasActedOn(earlier.rowElement?.deref())];
  const meaning = readAgain(element, earlier, fresh);
  return findMeaningChange(earlier.meaning, meaning, { actedOnElement, actedOnRow, knowsSection }) !== undefined;
}

export function readingShownWith(ref: string): Reading | undefined {
  return entryOf(ref)?.reading;
}

export function elementOf(ref: string): Element {
  const element = lookUp(ref);
  if (element) return element;
  throw new CommandError(
    'stale_ref',
    "That ref's element is no longer on the page. Call browser_snapshot for current refs.",
  );
}

/** Whether a ref's element is in this document, was removed from it, or belongs to another document. */
export function refStatus(ref: string): 'present' | 'removed' | 'foreign' {
  if (prefixOf(ref) !== globalThis.batonEngine?.refPrefix) return 'foreign';
  return lookUp(ref) ? 'present' : 'removed';
}

function lookUp(ref: string): Element | undefined {
  const element = entryOf(ref)?.element.deref();
  return element?.isConnected && element.ownerDocument === document ? element : undefined;
}

function entryOf(ref: string): IssuedRef | undefined {
  const prefix = globalThis.batonEngine?.refPrefix ?? '';
  return prefixOf(ref) === prefix ? entriesByNumber.get(Number(ref.slice(prefix.length))) : undefined;
}

/** Drops the refs of collected elements, and old replaced refs: a list that reuses its rows gives one element many. */
function forgetUnused(): void {
  for (const [number, entry] of entriesByNumber) {
    const element = entry.element.deref();
    if (!element || (numbers.get(element) !== number && number < lastNumber - MAX_REPLACED_REFS))
      entriesByNumber.delete(number);
  }
  sweepAt = Math.max(1000, entriesByNumber.size * 2);
}
