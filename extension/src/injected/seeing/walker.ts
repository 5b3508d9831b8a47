import { type Box, intersection, overlaps } from '../../seeing/box';
import { type Branch, CELL_EDGE, Siblings } from './branch';
import { isClickable } from './clickable';
import { dataOf } from './masking';
import { CELLS, CONTROLS, roleOf } from './roles';
import { shape, standInFor, withoutRepeats } from './shape';
import { fieldValueOf } from './states';
import { drawnChildren, isInline, isRendered, styleIfDrawn } from './visibility';

/** Roles that say nothing which their content does not. */
const TRANSPARENT = new Set(['generic', 'paragraph', 'rowgroup', 'separator', 'document', 'application']).union(CELLS);
const TABBABLE = ':is(a[href], button, input, select, textarea):not([tabindex="-1"], [type=hidden])';
const LONGEST_LABEL = 40;

/** What an element takes over from its ancestors. */
interface Context {
  /** The part of the viewport that can show it. Nothing once it is known to be out of sight. */
  window: Box | undefined;
  inView: boolean;
  cursor: string;
  inControl: boolean;
}

/** The outline of an element and all that is drawn in it, as a tree. */
export function walk(root: Element): Branch[] {
  const siblings = new Siblings();
  const window = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  visit(root, siblings, { window, inView: true, cursor: 'auto', inControl: false });
  return withoutRepeats(siblings.finish());
}

function visit(element: Element, siblings: Siblings, outer: Context): void {
  const style = styleIfDrawn(element);
  if (!style || isWithheld(element)) return;
  const { display, cursor } = style;
  const visible = style.visibility === 'visible';
  const role = visible ? roleOf(element) : 'generic';
  const inline = isInline(element, display);
  const clickable = visible && !outer.inControl && isClickable(element, cursor, outer.cursor);
  const context = { ...outer, cursor, inControl: outer.inControl || CONTROLS.has(role) };

  let scrollable = false;
  if (outer.window && display !== 'contents' && (!inline || clickable || !TRANSPARENT.has(role))) {
    const box = element.getBoundingClientRect();
    const overflow = inline || isViewport(element) ? 'visible' : style.overflowY;
    if (overflow !== 'visible' && (box.height === 0 || box.width === 0) && !CONTROLS.has(role)) {
      if (style.position !== 'static' || !hasEscapingChild(element)) return;
    }
    scrollable = /auto|scroll/.test(overflow) && element.scrollHeight > element.clientHeight + 1;
    context.inView = overlaps(box, outer.window);
    if (scrollable) context.window = intersection(box, outer.window);
    // Measuring is the dearest part of the walk, and rows are what pages have thousands of.
    if (role === 'row' && !context.inView) context.window = undefined;
  }

  const fill = (into: Siblings) => {
    for (const child of drawnChildren(element, style)) {
      if (child instanceof Element) visit(child, into, context);
      else if (visible && child instanceof Text) into.addText(dataOf(child), context.inView);
    }
  };

  if (siblings.isRow && CELLS.has(role)) siblings.addText(CELL_EDGE, false);
  const standIn = visible && element instanceof HTMLLabelElement && element.control && !isRendered(element.control);
  if (standIn) {
    siblings.add(standInFor(element, context.inView));
  } else if (!TRANSPARENT.has(role) || clickable || scrollable || element.hasAttribute('aria-sort')) {
    const value = fieldValueOf(element);
    const children = new Siblings(role === 'row');
    if (value === undefined) fill(children);
    const facts = { element, role, value, clickable, scrollable, inView: context.inView };
    for (const branch of shape(facts, children.finish())) siblings.add(branch);
  } else if (inline) {
    fill(siblings);
  } else {
    siblings.breakText();
    const before = siblings.count;
    fill(siblings);
    siblings.breakText();
    if (siblings.count === before + 1 && !context.inControl) offerRef(siblings.last, element);
  }
}

/** A short text in a box of its own may be a button whose listener cannot be seen, so it gets a ref. */
function offerRef(branch: Branch | undefined, box: Element): void {
  if (branch?.role !== 'text' || (branch.value?.length ?? 0) > LONGEST_LABEL) return;
  if (/^(div|span)$|-/.test(box.localName)) branch.element ??= box;
}

/** `aria-hidden` around controls marks the page behind an overlay, or is a mistake: a person still sees it. */
export function isWithheld(element: Element): boolean {
  if (element.hasAttribute('inert')) return true;
  return element.getAttribute('aria-hidden') === 'true' && !element.querySelector(TABBABLE);
}

/** A collapsed box does not clip a child that is positioned against something outside it. */
function hasEscapingChild(element: Element): boolean {
  return [...element.children].some((child) => /fixed|absolute/.test(getComputedStyle(child).position));
}

function isViewport(element: Element): boolean {
  return element === document.documentElement || element === document.body;
}
