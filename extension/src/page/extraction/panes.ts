// Scrolls the panes that hold a collection.
import { nextFrame } from '../actions/timing';
import { flatAncestors } from '../reading/flat-tree';

/** A page that never stops changing is read after this time. */
const QUIET_TIMEOUT_MS = 150;

/** The nearest ancestor that scrolls along an axis. For the vertical one, that is the page if no other does. */
export function paneOf(element: Element, axis: 'x' | 'y'): Element | undefined {
  const pane = flatAncestors(element)
    .drop(1)
    .find((each) => {
      const [content, shown] =
        axis === 'y' ? [each.scrollHeight, each.clientHeight] : [each.scrollWidth, each.clientWidth];
      if (
        each === document.documentElement ||
        each === document.scrollingElement ||
        shown === 0 ||
        content <= shown + 1
      )
        return false;
      const overflow = getComputedStyle(each)[axis === 'y' ? 'overflowY' : 'overflowX'];
      // The body's overflow applies to the page, unless the root has its own.
      if (each === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false;
      // Custom scroll bars scroll a box whose overflow is hidden.
      return /auto|scroll/.test(overflow) || (overflow === 'hidden' && content > shown * 1.5 && axis === 'y');
    });
  return pane ?? (axis === 'y' ? (document.scrollingElement ?? undefined) : undefined);
}

/** The top of a pane's visible part, in the viewport. */
export function topOf(pane: Element): number {
  return pane === document.scrollingElement ? 0 : pane.getBoundingClientRect().top + pane.clientTop;
}

const origins = new Map<Element, ScrollToOptions>();

/** Scrolls, and tells the page at once, which would otherwise hear of it with the next frame. False if nothing moved. */
export function scrollPane(pane: Element, to: ScrollToOptions): boolean {
  const { scrollTop: top, scrollLeft: left } = pane;
  if (!origins.has(pane)) origins.set(pane, { top, left });
  pane.scrollTo({ ...to, behavior: 'instant' });
  if (pane.scrollTop === top && pane.scrollLeft === left) return false;
  const isPage = pane === document.scrollingElement;
  (isPage ? document : pane).dispatchEvent(new Event('scroll', { bubbles: isPage }));
  return true;
}

export function restoreScroll(): void {
  for (const [pane, origin] of origins) pane.scrollTo({ ...origin, behavior: 'instant' });
  origins.clear();
}

/** Resolves after the tasks that are queued now. Unlike a timer, this is never delayed. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

/** Resolves after a frame in which no content of an element changed. */
export async function quietFrame(element: Element): Promise<void> {
  let hasChanged = true;
  const observer = new MutationObserver(() => {
    hasChanged = true;
  });
  observer.observe(element, { subtree: true, childList: true, characterData: true });
  for (const until = performance.now() + QUIET_TIMEOUT_MS; hasChanged && performance.now() < until; ) {
    hasChanged = false;
    await nextFrame();
  }
  observer.disconnect();
}
