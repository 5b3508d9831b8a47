import { changeOf } from '../common/ref-checks/meaning';
import { prefixOf } from '../common/ref-prefix';
import { CommandError } from '../protocol/failure';
import { wasActedOn } from './ref-checks/acted-on';
import { type Reading, readAgain, readMeaning } from './ref-checks/read-meaning';

const REPLACED_REFS_KEPT = 10_000;

/** What a ref was given out for. */
interface Issue {
  readonly element: WeakRef<Element>;
  reading: Reading;
}

const numbers = new WeakMap<Element, number>();
const issues = new Map<number, Issue>();
let issued = 0;
let sweepAt = 1000;

/**
 * An element's ref. It stays the same for as long as the element stands for the same thing, and no other
 * element ever gets it. An element that has come to stand for something else gets a new one.
 *
 * @param showsPage whether it is for an outline of the whole page, in which the agent also sees its section
 */
export function refOf(element: Element, showsPage = false): string {
  let number = numbers.get(element) ?? 0;
  const issue = issues.get(number);
  const reading = readMeaning(element);
  if (issue && !hasChanged(element, issue.reading, reading, showsPage)) {
    issue.reading = reading;
  } else {
    number = ++issued;
    numbers.set(element, number);
    issues.set(number, { element: new WeakRef(element), reading });
    if (issues.size > sweepAt) forgetUnused();
  }
  return `${globalThis.batonEngine?.refPrefix}${number}`;
}

function hasChanged(element: Element, earlier: Reading, fresh: Reading, knowsSection: boolean): boolean {
  // A frame's ref ties its document to its place, whatever is around it.
  if (element.localName === 'iframe') return false;
  const [actedOnElement, actedOnRow] = [wasActedOn(element), wasActedOn(earlier.rowElement?.deref())];
  const meaning = readAgain(element, earlier, fresh);
  return changeOf(earlier.meaning, meaning, { actedOnElement, actedOnRow, knowsSection }) !== undefined;
}

export function readingShownWith(ref: string): Reading | undefined {
  return issueOf(ref)?.reading;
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
  const element = issueOf(ref)?.element.deref();
  return element?.isConnected && element.ownerDocument === document ? element : undefined;
}

function issueOf(ref: string): Issue | undefined {
  const prefix = globalThis.batonEngine?.refPrefix ?? '';
  return prefixOf(ref) === prefix ? issues.get(Number(ref.slice(prefix.length))) : undefined;
}

/** A list that reuses its rows gives one element many refs. The oldest of those are dropped too. */
function forgetUnused(): void {
  for (const [number, issue] of issues) {
    const element = issue.element.deref();
    if (!element || (numbers.get(element) !== number && number < issued - REPLACED_REFS_KEPT)) issues.delete(number);
  }
  sweepAt = Math.max(1000, issues.size * 2);
}
