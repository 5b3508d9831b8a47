import { CommandError } from '../protocol/failure';

/** With fewer elements, a page that does not answer in time is not slow because of its size. */
const MANY_ELEMENTS = 30_000;

interface LargeDocument {
  documentId: string;
  elements: number;
  /** Whether Baton's own walk through it is under way. */
  isWalked: boolean;
}

/** By tab, for those whose top document was large when it last answered. */
const large = new Map<number, LargeDocument>();

export function noteSize(tabId: number, documentId: string, elements: number): void {
  if (elements >= MANY_ELEMENTS) large.set(tabId, { documentId, elements, isWalked: false });
  else large.delete(tabId);
}

export function noteWalk(tabId: number, documentId: string): void {
  const known = large.get(tabId);
  if (known?.documentId === documentId) known.isWalked = true;
}

export function forgetSize(tabId: number): void {
  large.delete(tabId);
}

export function isLarge(tabId: number): boolean {
  return large.has(tabId);
}

/** Why a page did not answer in time, if its size is the reason or may be. */
export function sizeError(tabId: number): CommandError | undefined {
  const known = large.get(tabId);
  if (!known) return undefined;
  if (known.isWalked) return new PageTooLarge(known.elements);
  return new CommandError(
    'page_unresponsive',
    `The page did not answer in time. It is very large (${known.elements} elements), and may still be drawing. Try again in a moment, with ref or find.`,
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
