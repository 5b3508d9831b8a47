import { isBanner } from '../banner/shared-host';
import { elementsIn } from '../dom';
import { shadowRootOf } from '../reading/flat-tree';

/** Extensions add their elements at the end of the page. */
const LAST_ELEMENTS = 8;
const DEEPEST = 4;

/**
 * Another extension's frame, such as the menu that a password manager opens on a focused field, makes
 * Chrome detach the debugger as soon as it loads. Removed before that, it interrupts nothing.
 */
export function keepOutForeignFrames(signal: AbortSignal): void {
  const own = chrome.runtime.getURL('');
  const changes = { subtree: true, childList: true, attributeFilter: ['src'] };
  const observer = new MutationObserver((records) => {
    for (const { addedNodes, attributeName, target } of records) {
      for (const node of attributeName ? [target] : addedNodes) if (node instanceof Element) inspect(node, 0);
    }
  });
  const inspect = (element: Element, depth: number) => {
    if (element instanceof HTMLIFrameElement) {
      if (element.src.startsWith('chrome-extension:') && !element.src.startsWith(own)) element.remove();
      return;
    }
    // Such frames come alone or in a shadow root of their own, never deep in the page's markup.
    if (depth > DEEPEST || element.childElementCount > 1 || isBanner(element)) return;
    const shadow = shadowRootOf(element);
    if (shadow) observer.observe(shadow, changes);
    for (const child of elementsIn(shadow ?? element)) inspect(child, depth + 1);
  };
  observer.observe(document, changes);
  signal.addEventListener('abort', () => observer.disconnect());
  for (const parent of [document.documentElement, document.body]) {
    for (const element of [...(parent?.children ?? [])].slice(-LAST_ELEMENTS)) inspect(element, 0);
  }
}
