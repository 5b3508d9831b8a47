import { isBanner } from '../banner/shared-host';
import { fits, holds } from '../dom';
import { flatAncestors, flatChildren, flatParent } from './flat-tree';

const NEVER_DRAWN = new Set('head script style noscript template title desc defs symbol metadata'.split(' '));
const LARGEST_DECORATION = 150;
const TABBABLE = ':is(a[href], button, input, select, textarea):not([tabindex="-1"], [type=hidden])';
/** What these hold is a fallback or a value, and is not drawn as their content. */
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

/** A picture or a sign that a person sees, and whose meaning only its title tells. */
export function isTitledIcon(element: Element): boolean {
  if (!element.hasAttribute('title') || element.firstElementChild) return false;
  return !/[\p{L}\p{N}]/u.test(element.textContent) && isVisible(element);
}

/** About where the icon is that a style sheet floats or positions in an element with no size of its own. */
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

/** For walks from the top down: an element's style, unless it and all within it are out of the layout. */
export function styleIfDrawn(element: Element): CSSStyleDeclaration | undefined {
  if (NEVER_DRAWN.has(element.localName) || isBanner(element)) return undefined;
  const style = getComputedStyle(element);
  return style.display === 'none' ? undefined : style;
}

/** The flat children that a drawn element lets be drawn. */
export function drawnChildren(element: Element, style: CSSStyleDeclaration): Node[] {
  if (REPLACED.has(element.localName)) return [];
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.children].filter((child) => child.localName === 'summary').slice(0, 1);
  }
  const children = flatChildren(element);
  const mayBeFolded = children.length > 1 || children[0] instanceof Element || element.hasAttributes();
  return mayBeFolded && style.contentVisibility === 'hidden' ? [] : children;
}

/** Whether an element's text runs on from its neighbours' without a gap. */
export function isInline(element: Element, display: string): boolean {
  return (display === 'inline' || display === 'contents') && element.localName !== 'br';
}

/**
 * Whether an element is out of use, put away off the page, or decoration. `aria-hidden` on something large or around controls marks
 * the page behind an overlay, or a code editor's lines, and a person still sees those.
 */
export function isWithheld(element: Element): boolean {
  if (element.hasAttribute('inert')) return true;
  if (element.getAttribute('aria-hidden') !== 'true') return false;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const isClipped = Math.max(width, height) <= 1 && getComputedStyle(element).overflow !== 'visible';
  const isOffPage =
    (right + scrollX <= 0 && document.dir !== 'rtl') || (bottom + scrollY < 0 && !isInScrolledPane(element));
  if (isClipped || (width > 0 && isOffPage) || getComputedStyle(element).opacity === '0') return true;
  return Math.min(width, height) < LARGEST_DECORATION && !element.querySelector(TABBABLE) && !hasSpokenTwin(element);
}

/** Words for the eye, beside others of a pixel's size for screen readers. The two do not always agree. */
function hasSpokenTwin(element: Element): boolean {
  const isSpoken = (other: Element | null) =>
    other instanceof HTMLElement && other.offsetWidth === 1 && other.textContent.trim() !== '';
  const hasWords = /[\p{L}\p{N}]/u.test(element.textContent);
  return hasWords && (isSpoken(element.previousElementSibling) || isSpoken(element.nextElementSibling));
}

function isInScrolledPane(element: Element): boolean {
  return flatAncestors(element).some((each) => each.scrollTop !== 0 && each !== document.scrollingElement);
}

/** How an element treats what overflows it. What the root and the body say goes to the viewport instead. */
export function overflowOf(element: Element, style: CSSStyleDeclaration): string {
  const overflow = style.overflowY;
  if (overflow === 'visible' || element === document.body || element === document.documentElement) return 'visible';
  return isInline(element, style.display) && !REPLACED.has(element.localName) ? 'visible' : overflow;
}

/** What a collapsed box does not clip, because it is positioned against something outside the box. */
export function escapeesOf(box: Element, parent = box): Element[] {
  return flatChildren(parent).flatMap((child) => {
    const position = child instanceof HTMLElement && styleIfDrawn(child)?.position;
    if (!position) return [];
    const escapes = position === 'fixed' || (position === 'absolute' && !holds(box, child.offsetParent));
    return escapes ? [child] : escapeesOf(box, child);
  });
}

/** Whether an element is an open dialog that keeps the person from the rest of the page. */
export function isModal(element: Element): boolean {
  if (element.localName === 'dialog' && fits(element, ':modal')) return true;
  const isCoveredPage = (part: Element) =>
    !isWithheld(part) && part.querySelector(TABBABLE)?.checkVisibility({ visibilityProperty: true });
  const hidesThePage = () => [...document.querySelectorAll('body > [aria-hidden=true]')].some(isCoveredPage);
  const isDeclared = element.getAttribute('aria-modal') === 'true';
  if (!isDeclared && !(element.getAttribute('role')?.endsWith('dialog') && hidesThePage())) return false;
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}
