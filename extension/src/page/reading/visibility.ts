import { isBanner } from '../banner/shared-host';
import { containsNode, matchesSelector } from '../dom';
import { flatAncestors, flatChildren, flatParent } from './flat-tree';

// Predicates about whether elements are rendered, visible or hidden on purpose.

const NEVER_DRAWN = new Set('head script style noscript template title desc defs symbol metadata'.split(' '));
const MAX_DECORATION_PX = 150;
const TABBABLE = ':is(a[href], button, input, select, textarea):not([tabindex="-1"], [type=hidden])';
/** The children of these elements are a fallback or a value, and are not rendered as content. */
const REPLACED = new Set('iframe object embed video audio canvas select textarea progress meter'.split(' '));

export const viewportBox = () => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

/** Whether an element is drawn and takes up room, on the screen or off it. A transparent one counts. */
export function isVisible(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) {
    return isBoxless(element) && flatChildren(element).some(isDrawn);
  }
  const { width, height } = element.getBoundingClientRect();
  if ((width > 0 && height > 0) || generatedBoxOf(element)) return true;
  return getComputedStyle(element).overflow === 'visible' && flatChildren(element).some(isDrawn);
}

/** Whether an element is a visible icon or symbol that only its title explains. */
export function isTitledIcon(element: Element): boolean {
  if (!element.hasAttribute('title') || element.firstElementChild) return false;
  return !/[\p{L}\p{N}]/u.test(element.textContent) && isVisible(element);
}

/** The approximate box of a `::before` or `::after` icon, in an empty element with no size of its own. */
export function generatedBoxOf(element: Element): DOMRect | undefined {
  if (element.firstChild) return undefined;
  const icon = ['::before', '::after']
    .map((part) => getComputedStyle(element, part))
    .find((style) => style.content !== 'none' && style.display !== 'none');
  const [width, height] = [icon?.width, icon?.height].map((length) => Number.parseFloat(length ?? ''));
  if (!width || !height) return undefined;
  const { x, y } = element.getBoundingClientRect();
  // The line's text starts after a float, and so does the element.
  const isFloated = icon?.float === 'left' && getComputedStyle(element).display === 'inline';
  return isFloated ? new DOMRect(x - width, y, 2 * width, height) : new DOMRect(x, y, width, height);
}

/** Whether an element has a place in the layout, however small. */
export function isRendered(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || isBoxless(element);
}

function isBoxless(element: Element): boolean {
  const { display, visibility } = getComputedStyle(element);
  const parent = display === 'contents' && visibility === 'visible' ? flatParent(element) : null;
  return parent !== null && isRendered(parent);
}

function isDrawn(node: Node): boolean {
  if (node instanceof Element) return isVisible(node);
  const range = new Range();
  range.selectNode(node);
  return range.getBoundingClientRect().width > 0;
}

/** An element's computed style, or undefined if it and its subtree are not rendered. For top-down traversals. */
export function styleIfDrawn(element: Element): CSSStyleDeclaration | undefined {
  if (NEVER_DRAWN.has(element.localName) || isBanner(element)) return undefined;
  const style = getComputedStyle(element);
  return style.display === 'none' ? undefined : style;
}

/** The flat-tree children that a rendered element can show. */
export function drawnChildren(element: Element, style: CSSStyleDeclaration): Node[] {
  if (REPLACED.has(element.localName)) return [];
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.children].filter((child) => child.localName === 'summary').slice(0, 1);
  }
  const children = flatChildren(element);
  const mayBeCollapsed = children.length > 1 || children[0] instanceof Element || element.hasAttributes();
  return mayBeCollapsed && style.contentVisibility === 'hidden' ? [] : children;
}

/** Whether an element's text joins its neighbours' without a gap. */
export function isInline(element: Element, display: string): boolean {
  return (display === 'inline' || display === 'contents') && element.localName !== 'br';
}

/**
 * Whether to leave an element out: it is inert, or it is `aria-hidden` and either off the page or decoration. Anything
 * large or with controls is kept: there `aria-hidden` marks the page behind an overlay, or a code editor's lines, which
 * a person still sees.
 */
export function isExcludedFromReading(element: Element): boolean {
  if (element.hasAttribute('inert')) return true;
  if (element.getAttribute('aria-hidden') !== 'true') return false;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const isClipped = Math.max(width, height) <= 1 && getComputedStyle(element).overflow !== 'visible';
  const isOffPage =
    (right + scrollX <= 0 && document.dir !== 'rtl') || (bottom + scrollY < 0 && !isInScrolledPane(element));
  if (isClipped || (width > 0 && isOffPage) || getComputedStyle(element).opacity === '0') return true;
  return (
    Math.min(width, height) < MAX_DECORATION_PX && !element.querySelector(TABBABLE) && !hasScreenReaderSibling(element)
  );
}

/** Whether visible text has a one-pixel sibling for screen readers. Both are kept, since they do not always agree. */
function hasScreenReaderSibling(element: Element): boolean {
  const isScreenReaderOnly = (other: Element | null) =>
    other instanceof HTMLElement && other.offsetWidth === 1 && other.textContent.trim() !== '';
  const hasWords = /[\p{L}\p{N}]/u.test(element.textContent);
  return (
    hasWords && (isScreenReaderOnly(element.previousElementSibling) || isScreenReaderOnly(element.nextElementSibling))
  );
}

function isInScrolledPane(element: Element): boolean {
  return flatAncestors(element).some((each) => each.scrollTop !== 0 && each !== document.scrollingElement);
}

/** An element's effective vertical overflow. That of the root and the body applies to the viewport instead. */
export function overflowOf(element: Element, style: CSSStyleDeclaration): string {
  const overflow = style.overflowY;
  if (overflow === 'visible' || element === document.body || element === document.documentElement) return 'visible';
  return isInline(element, style.display) && !REPLACED.has(element.localName) ? 'visible' : overflow;
}

/** The descendants that a collapsed box does not clip, because they are positioned relative to something outside it. */
export function unclippedDescendantsOf(box: Element, parent = box): Element[] {
  return flatChildren(parent).flatMap((child) => {
    const position = child instanceof HTMLElement && styleIfDrawn(child)?.position;
    if (!position) return [];
    const escapes = position === 'fixed' || (position === 'absolute' && !containsNode(box, child.offsetParent));
    return escapes ? [child] : unclippedDescendantsOf(box, child);
  });
}

/** Whether an element is an open dialog that blocks the rest of the page. */
export function isModal(element: Element): boolean {
  if (element.localName === 'dialog' && matchesSelector(element, ':modal')) return true;
  const isCoveredPage = (part: Element) =>
    !isExcludedFromReading(part) && part.querySelector(TABBABLE)?.checkVisibility({ visibilityProperty: true });
  const hidesThePage = () => [...document.querySelectorAll('body > [aria-hidden=true]')].some(isCoveredPage);
  const isDeclared = element.getAttribute('aria-modal') === 'true';
  if (!isDeclared && !(element.getAttribute('role')?.endsWith('dialog') && hidesThePage())) return false;
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}
