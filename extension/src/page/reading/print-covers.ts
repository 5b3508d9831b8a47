// Takes secrets out of a document while it is printed. Text that was only painted over would remain in the PDF.
import { MASK } from '../../common/secrets/mask';
import type { PrintCovering } from '../../protocol/page-calls/reading';
import { elementOf } from '../refs';
import { flatChildren, flatElements } from './flat-tree';
import { isFrameElement } from './iframes';
import { mask, maskedData, maskPageUrl } from './masking';
import { drawsSecret } from './screenshot-covers';

/** Longer than printing may take. Stops the covering if the worker has died. */
const COVER_TTL_MS = 30_000;
/** No style sheet of the page overrides an important inline style, but a transition would delay it. */
const HIDDEN = { transition: 'none', visibility: 'hidden', opacity: '0' };

type Undo = () => void;

let end: (() => PrintCovering) | undefined;

/**
 * Covers secrets, and every frame but `openIframes`, in each print until `endPrintCovers`. The covers go on after the
 * page's own handlers for printing, which were added earlier, and come off as soon as the print is made.
 */
export function beginPrintCovers(openIframes: string[]): void {
  endPrintCovers();
  const open = new Set(openIframes.map(elementOf));
  const listening = new AbortController();
  const printMedia = matchMedia('print');
  const undos: Undo[] = [];
  let state: PrintCovering = 'not printed';
  const cover = () => {
    const earlier = state;
    state = 'failed';
    // All is measured before anything changes, since masking caches what it has read.
    for (const change of changesFor(open)) undos.push(change());
    if (earlier !== 'failed') state = 'covered';
  };
  const uncover = () => {
    for (const undo of undos.splice(0).reverse()) undo();
  };
  // A document's media queries change after `beforeprint`, and their listeners may reveal more.
  printMedia.addEventListener('change', ({ matches }) => matches && cover(), listening);
  addEventListener('beforeprint', cover, listening);
  addEventListener('afterprint', uncover, { capture: true, signal: listening.signal });
  const timer = setTimeout(endPrintCovers, COVER_TTL_MS);
  end = () => {
    end = undefined;
    clearTimeout(timer);
    listening.abort();
    uncover();
    // The reference also keeps the media query, and so its listener, alive.
    return printMedia.matches ? 'failed' : state;
  };
  // Secret fields are recognised now, before a handler can change them.
  changesFor(open);
}

export function endPrintCovers(): PrintCovering {
  return end?.() ?? 'failed';
}

function changesFor(openIframes: Set<Element>): (() => Undo)[] {
  const changes: (() => Undo)[] = [];
  for (const element of flatElements()) {
    const texts = /^(script|style|textarea)$/.test(element.localName) ? [] : secretTextsIn(element);
    // An editor would take a change of its text for an edit, and might save it.
    const isEdited = texts.length > 0 && element instanceof HTMLElement && element.isContentEditable;
    const address = element instanceof HTMLAnchorElement ? maskPageUrl(element.href) : undefined;
    const linksSecret = element instanceof HTMLAnchorElement && address !== element.href;
    // A link that prints its own address needs no hiding once that is masked.
    const isHidden = isFrameElement(element)
      ? !openIframes.has(element)
      : isEdited || (!linksSecret && drawsSecret(element));
    if (isHidden && element instanceof HTMLElement) changes.push(() => hide(element));
    if (!isEdited)
      changes.push(
        ...texts.map(
          ([node, masked]) =>
            () =>
              replaceText(node, masked),
        ),
      );
    if (linksSecret && address) changes.push(() => replaceAttribute(element, 'href', address));
  }
  // Chrome titles the PDF of an untitled page with its address.
  if (window === top && !document.title) changes.push(addTitle);
  return changes;
}

function secretTextsIn(element: Element): [Text, string][] {
  return flatChildren(element).flatMap((node) => {
    if (!(node instanceof Text)) return [];
    const masked = mask(maskedData(node));
    return masked !== node.data && masked.includes(MASK) ? [[node, masked]] : [];
  });
}

function replaceText(node: Text, masked: string): Undo {
  const { data } = node;
  node.data = masked;
  return () => {
    if (node.data === masked) node.data = data;
  };
}

function replaceAttribute(element: Element, name: string, masked: string): Undo {
  const value = element.getAttribute(name) ?? '';
  element.setAttribute(name, masked);
  return () => {
    if (element.getAttribute(name) === masked) element.setAttribute(name, value);
  };
}

function hide(element: HTMLElement): Undo {
  const { style } = element;
  const [attribute, before] = [element.getAttribute('style'), style.cssText];
  const earlier = Object.keys(HIDDEN).map(
    (name) => [name, style.getPropertyValue(name), style.getPropertyPriority(name)] as const,
  );
  for (const [name, value] of Object.entries(HIDDEN)) style.setProperty(name, value, 'important');
  const covered = element.getAttribute('style');
  return () => {
    if (element.getAttribute('style') !== covered) {
      for (const [name, value, priority] of earlier) style.setProperty(name, value, priority);
    } else if (attribute === null) element.removeAttribute('style');
    else {
      element.setAttribute('style', attribute);
      // A content security policy can keep the attribute from taking effect.
      if (style.cssText !== before) style.cssText = before;
    }
  };
}

function addTitle(): Undo {
  const title = Object.assign(document.createElement('title'), { textContent: location.host });
  (document.head ?? document.documentElement).prepend(title);
  return () => title.remove();
}
