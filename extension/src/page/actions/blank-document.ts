import { matchesSelector } from '../dom';
import { flatChildren } from '../reading/flat-tree';

// Detects a document that is still blank because its scripts have not rendered the content yet.

/** A document that is still blank at this age is assumed to be blank on purpose. */
const STARTUP_TIMEOUT_MS = 60_000;
const MAX_LOADING_TEXT_LENGTH = 60;
const LOADING_TEXT = /\b(loading|please wait|one moment|starting|initiali[sz]ing|connecting)\b|(…|\.\.\.)$/i;
const INDICATOR = '[aria-busy=true], [role=progressbar], progress';
const INDICATOR_NAME = /spinner|\b(pre)?load(er|ing)\b|skeleton|splash/i;
const CONTROL =
  'a[href], button, input, select, textarea, [contenteditable], [role=button], iframe, frame, embed, object';
const PICTURE = 'img, svg, canvas, video, audio';
/** A picture up to this size that is alone on its page is a logo or a spinner, not content. */
const MAX_LOGO_PX = 200;

/** Whether the document has scripts, and so far shows nothing or only a sign that it is loading. */
export function awaitsContent(): boolean {
  if (performance.now() > STARTUP_TIMEOUT_MS || document.scripts.length === 0) return false;
  return !document.body || !showsContent(document.body, false);
}

function showsContent(node: Node, inIndicator: boolean): boolean {
  if (node instanceof Text) {
    const text = node.data.trim();
    return (
      text.length > MAX_LOADING_TEXT_LENGTH || !(inIndicator || !/[\p{L}\p{N}]/u.test(text) || LOADING_TEXT.test(text))
    );
  }
  if (!(node instanceof Element) || node.localName === 'noscript') return false;
  if (!node.checkVisibility() && getComputedStyle(node).display !== 'contents') return false;
  if (matchesSelector(node, CONTROL)) return true;
  const isIndicator =
    inIndicator ||
    matchesSelector(node, INDICATOR) ||
    INDICATOR_NAME.test(`${node.getAttribute('id')} ${node.classList}`);
  if (!matchesSelector(node, PICTURE)) return flatChildren(node).some((child) => showsContent(child, isIndicator));
  const { width, height } = node.getBoundingClientRect();
  return !isIndicator && Math.max(width, height) > MAX_LOGO_PX;
}
