import { overlaps } from '../../common/box';
import { childElements, matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { flatParent } from './flat-tree';
import { hasHoverCursor } from './hover-cursor';
import { hasListener } from './listeners';
import { CONTROLS, roleOf } from './roles';

// Detects elements that are clickable although they have no control role.

const CLICKABLE_CURSORS = new Set(['pointer', 'grab', 'move', 'zoom-in', 'crosshair']);
const CLICKABLE_MARKUP = `[tabindex]:not([tabindex^="-"]), [draggable=true], [onclick], [onmousedown], [ondblclick],
  [ng-click], [hx-get], [hx-post], [role=gridcell]:is([tabindex], [aria-selected], [data-date]), td[data-date],
  :is([role=grid], [role=treegrid]) td:is([tabindex], [aria-selected])`;
/**
 * A listener on an element with more descendants is assumed to be for event delegation, as on an application's root.
 */
const MAX_DESCENDANTS = 30;
const MAX_TEXT_LENGTH = 200;
/** A listener on a table with more cells than this is assumed to be for its rows. */
const MAX_CELLS = 150;
const MIN_GAP_PX = 2;
const MIN_ICON_PX = 8;
const ACTION_ICON = /trash|delete|remove|close|dismiss|edit|pencil/i;

/**
 * Whether an element without a control role looks clickable or draggable: by its cursor, the tab order, its own
 * listener, or as a cell of a table that has a listener.
 */
export function isClickable(element: Element, cursor: string, parentCursor: string): boolean {
  const looksClickable =
    (CLICKABLE_CURSORS.has(cursor) && (cursor !== parentCursor || isActionIcon(element))) ||
    (element.hasAttributes() && matchesSelector(element, CLICKABLE_MARKUP)) ||
    (hasListener(element) && !cursor.endsWith('-resize') && isSmall(element)) ||
    isCellOfListeningTable(element) ||
    (cursor !== 'pointer' && hasHoverCursor(element));
  return (
    looksClickable &&
    !matchesSelector(element, 'html, body') &&
    !(element instanceof HTMLLabelElement && element.control)
  );
}

/** Whether an element handles clicks itself, rather than only being inside a clickable parent. */
export function isClickTarget(element: Element): boolean {
  if (CONTROLS.has(roleOf(element))) return true;
  const parent = flatParent(element);
  return isClickable(element, getComputedStyle(element).cursor, parent ? getComputedStyle(parent).cursor : 'auto');
}

/** Whether a part of a tab, an option or a tree item has its own action, as a close button does. */
export function isInnerTarget(element: Element): boolean {
  return (hasListener(element) && !element.textContent.trim()) || isActionIcon(element);
}

/** Whether a clickable box is a row of separate words or icons, which one listener may distinguish by event target. */
export function hasSeparateParts(box: Element): boolean {
  if ([...box.childNodes].some((node) => node instanceof Text && node.data.trim() !== '')) return false;
  const hasWords = box.textContent.trim() !== '';
  const parts = childElements(box).filter((part) => (hasWords ? part.textContent.trim() : isIcon(part)));
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const isApart = (part: Element, i: number) => {
    const [previous, own] = [boxes[i - 1], boxes[i]];
    if (!previous || !own) return true;
    if (!hasWords) return !overlaps(previous, own);
    return getComputedStyle(part).display !== 'inline' || Math.abs(own.left - previous.right) >= MIN_GAP_PX;
  };
  return parts.length > 1 && parts.every(isApart);
}

export function isIcon(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (
    matchesSelector(element, 'i, span, img, svg') &&
    Math.min(width, height) >= MIN_ICON_PX &&
    !element.textContent.trim()
  );
}

export function isDraggable(element: Element): boolean {
  return element.getAttribute('draggable') === 'true' || /^(grab|move)$/.test(getComputedStyle(element).cursor);
}

/**
 * Whether an element's listener is likely for the element itself. A table's is for its cells, a form's for its fields.
 */
function isSmall(element: Element): boolean {
  if (matchesSelector(element, 'table, tbody, thead, form, [role$=grid], [role=rowgroup]')) return false;
  if (matchesSelector(element, 'tr, li, [role=row], [role=listitem], canvas, svg')) return true;
  return (
    element.querySelectorAll('*').length <= MAX_DESCENDANTS && element.textContent.trim().length <= MAX_TEXT_LENGTH
  );
}

/** An icon that inherits its cursor is usually decoration, unless its class or attributes name an action. */
function isActionIcon(element: Element): boolean {
  if (!element.hasAttributes() || !element.parentElement?.textContent.trim() || element.textContent.trim())
    return false;
  const isLast = element.previousSibling !== null && ACTION_ICON.test(element.getAttribute('class') ?? '');
  return isLast || matchesSelector(element, '[data-action], [title]:not(img)');
}

function isCellOfListeningTable(cell: Element): boolean {
  const row = cell.parentElement;
  return row !== null && (cell.localName === 'td' || cell.role === 'gridcell') && listensForCells(row.parentElement);
}

const listensForCells = cachePerTask((rows: Element | null): boolean => {
  const table = rows?.closest('table, [role$=grid]');
  if (!rows || !table || !(hasListener(rows) || hasListener(table))) return false;
  return table.querySelectorAll('td, [role=gridcell]').length <= MAX_CELLS;
});
