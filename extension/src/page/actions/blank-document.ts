import { fits } from '../dom';
import { flatChildren } from '../reading/flat-tree';

/** A document that is still blank at this age is taken to be meant so. */
const LONGEST_START_MS = 60_000;
const LONGEST_NOTICE = 60;
const NOTICE = /\b(loading|please wait|one moment|starting|initiali[sz]ing|connecting)\b|(…|\.\.\.)$/i;
const INDICATOR = '[aria-busy=true], [role=progressbar], progress';
const INDICATOR_NAME = /spinner|\b(pre)?load(er|ing)\b|skeleton|splash/i;
const CONTROL =
  'a[href], button, input, select, textarea, [contenteditable], [role=button], iframe, frame, embed, object';
const PICTURE = 'img, svg, canvas, video, audio';
/** A picture that is no larger than this each way, and alone on its page, is a logo or a spinner. */
const LARGEST_LOGO_PX = 200;

/** Whether the document has scripts, and so far shows nothing or only a sign that it is loading. */
export function awaitsContent(): boolean {
  if (performance.now() > LONGEST_START_MS || document.scripts.length === 0) return false;
  return !document.body || !showsContent(document.body, false);
}

function showsContent(node: Node, inIndicator: boolean): boolean {
  if (node instanceof Text) {
    const text = node.data.trim();
    return text.length > LONGEST_NOTICE || !(inIndicator || !/[\p{L}\p{N}]/u.test(text) || NOTICE.test(text));
  }
  if (!(node instanceof Element) || node.localName === 'noscript') return false;
  if (!node.checkVisibility() && getComputedStyle(node).display !== 'contents') return false;
  if (fits(node, CONTROL)) return true;
  const indicates =
    inIndicator || fits(node, INDICATOR) || INDICATOR_NAME.test(`${node.getAttribute('id')} ${node.classList}`);
  if (!fits(node, PICTURE)) return flatChildren(node).some((child) => showsContent(child, indicates));
  const { width, height } = node.getBoundingClientRect();
  return !indicates && Math.max(width, height) > LARGEST_LOGO_PX;
}
