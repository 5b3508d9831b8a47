import { CommandError } from '../../protocol/failure';

/** With fewer elements, a page that does not answer in time is not slow because of its size. */
const MANY_ELEMENTS = 30_000;

/** By tab, the element count of each top document that was large when it last answered. */
const elementCounts = new Map<number, number>();
/** Baton's DOM traversals of top documents that are in progress. */
const walks = new Set<{ tabId: number }>();

export function recordElementCount(tabId: number, elements: number): void {
  if (elements >= MANY_ELEMENTS) elementCounts.set(tabId, elements);
  else elementCounts.delete(tabId);
}

export function trackDomTraversal(tabId: number, answer: Promise<unknown>): void {
  const walk = { tabId };
  walks.add(walk);
  void Promise.allSettled([answer]).then(() => walks.delete(walk));
}

export function forgetSize(tabId: number): void {
  elementCounts.delete(tabId);
}

export function isLarge(tabId: number): boolean {
  return elementCounts.has(tabId);
}

/** Why a page did not answer in time, if its size is the reason or may be. */
export function sizeError(tabId: number): CommandError | undefined {
  const elements = elementCounts.get(tabId);
  if (!elements) return undefined;
  if ([...walks].some((walk) => walk.tabId === tabId)) return new PageTooLarge(elements);
  return new CommandError(
    'page_unresponsive',
    `The page did not answer in time. It is very large (${elements} elements), and may still be drawing. Try again in a moment, with ref or find.`,
  );
}

export class PageTooLarge extends CommandError {
  constructor(elements: number) {
    super(
      'too_large',
      `The page is too large to take in whole (${elements} elements). Give browser_snapshot or browser_read a ref, which may be a CSS selector, or search it with browser_snapshot's find.`,
    );
  }
}
