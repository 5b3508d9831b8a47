import { flatElements } from '../seeing/flat-tree';

/**
 * Another extension's frame, such as the menu that a password manager opens on a focused field, makes
 * Chrome detach the debugger as soon as it loads. Removed before that, it interrupts nothing.
 */
export function keepOutForeignFrames(records: MutationRecord[]): void {
  const own = chrome.runtime.getURL('');
  for (const { addedNodes, attributeName, target } of records) {
    for (const node of attributeName === 'src' ? [target] : addedNodes) {
      // Such frames come alone or in a shadow root of their own, never deep in the page's markup.
      if (!(node instanceof Element) || node.childElementCount > 1) continue;
      for (const element of flatElements(node).take(20)) {
        const source = element instanceof HTMLIFrameElement ? element.src : '';
        if (source.startsWith('chrome-extension:') && !source.startsWith(own)) element.remove();
      }
    }
  }
}
