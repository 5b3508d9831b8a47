import { isBanner } from '../banner/shared-host';
import { childElements } from '../dom';
import { shadowRootOf } from '../reading/flat-tree';

/** Extensions add their elements at the end of the page. */
const LAST_ELEMENTS = 8;
const MAX_DEPTH = 4;

/**
 * Removes other extensions' frames, such as a password manager's menu on a focused field, before they load. Chrome
 * detaches the debugger as soon as such a frame loads.
 */
export function blockExtensionFrames(signal: AbortSignal): void {
  const ownUrl = chrome.runtime.getURL('');
  const changes = { subtree: true, childList: true, attributeFilter: ['src'] };
  const observer = new MutationObserver((records) => {
    for (const { addedNodes, attributeName, target } of records) {
      for (const node of attributeName ? [target] : addedNodes) if (node instanceof Element) inspect(node, 0);
    }
  });
  const inspect = (element: Element, depth: number) => {
    if (element instanceof HTMLIFrameElement) {
      if (element.src.startsWith('chrome-extension:') && !element.src.startsWith(ownUrl)) element.remove();
      return;
    }
    // Such frames are added alone or in their own shadow root, never deep in the page's markup.
    if (depth > MAX_DEPTH || element.childElementCount > 1 || isBanner(element)) return;
    const shadow = shadowRootOf(element);
    if (shadow) observer.observe(shadow, changes);
    for (const child of childElements(shadow ?? element)) inspect(child, depth + 1);
  };
  observer.observe(document, changes);
  signal.addEventListener('abort', () => observer.disconnect());
  for (const parent of [document.documentElement, document.body]) {
    for (const element of [...(parent?.children ?? [])].slice(-LAST_ELEMENTS)) inspect(element, 0);
  }
}
