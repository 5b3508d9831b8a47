// Chrome sends these functions to the page as text, so each can use nothing outside itself.

import type { FramePlace } from '../../protocol/page-calls/reading';

/**
 * Chrome refuses the debugger while a tab holds another extension's frame, such as a password
 * manager's menu.
 */
export function removeForeignFrames(): void {
  const own = chrome.runtime.getURL('');
  const sweep = (root: Document | ShadowRoot) => {
    for (const element of root.querySelectorAll('*')) {
      if (element.localName === 'baton-banner' || !(element instanceof HTMLElement)) continue;
      if (element instanceof HTMLIFrameElement) {
        const named = element.src.startsWith('chrome-extension:') && !element.src.startsWith(own);
        // A frame that is steered through its window has no src, and yet a document of another origin.
        const steered = !element.src && !element.srcdoc && !element.contentDocument && root !== document;
        if (named || steered) element.remove();
      }
      const shadow = chrome.dom.openOrClosedShadowRoot(element);
      if (shadow) sweep(shadow);
    }
  };
  sweep(document);
}

export function findOwnPlace(documentId: string): FramePlace {
  const path: number[] = [];
  for (let each: Window = window; each !== each.parent; each = each.parent) {
    const { parent } = each;
    path.unshift(Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(each));
  }
  // Only the extension's world sees this property.
  if (frameElement) Object.assign(frameElement, { batonDocument: documentId });
  else performance.addEventListener(documentId, (event) => event.preventDefault(), { once: true });
  return { documentId, origin, path };
}

export const documentOrigin = () => self.origin;

export const blobUrl = () => location.protocol === 'blob:' && location.href;
