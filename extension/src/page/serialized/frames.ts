// Functions that inspect a document's frames. Chrome sends each as text, so each must be self-contained.

import type { FramePlace } from '../../protocol/page-calls/reading';

/**
 * Chrome refuses the debugger while a tab holds another extension's frame, such as a password
 * manager's menu.
 */
export function removeExtensionFrames(): void {
  const own = chrome.runtime.getURL('');
  const removeIn = (root: Document | ShadowRoot) => {
    for (const element of root.querySelectorAll('*')) {
      if (element.localName === 'baton-banner' || !(element instanceof HTMLElement)) continue;
      if (element instanceof HTMLIFrameElement) {
        const hasExtensionSrc = element.src.startsWith('chrome-extension:') && !element.src.startsWith(own);
        // A frame that was navigated through its window has no src, but has a document of another origin.
        const isNavigatedByScript = !element.src && !element.srcdoc && !element.contentDocument && root !== document;
        if (hasExtensionSrc || isNavigatedByScript) element.remove();
      }
      const shadow = chrome.dom.openOrClosedShadowRoot(element);
      if (shadow) removeIn(shadow);
    }
  };
  removeIn(document);
}

export function locateOwnFrame(documentId: string): FramePlace {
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
