import { overlaps } from '../../common/box';
import { elementsIn, fits } from '../dom';
import { perTask } from '../secrets/cache-per-task';
import { flatParent } from './flat-tree';
import { hasHoverCursor } from './hover-cursor';
import { hasListener } from './listeners';
import { CONTROLS, roleOf } from './roles';

const INVITING_CURSORS = new Set(['pointer', 'grab', 'move', 'zoom-in', 'crosshair']);
const INVITING_MARKUP = `[tabindex]:not([tabindex^="-"]), [draggable=true], [onclick], [onmousedown], [ondblclick],
  [ng-click], [hx-get], [hx-post], [role=gridcell]:is([tabindex], [aria-selected], [data-date]), td[data-date],
  :is([role=grid], [role=treegrid]) td:is([tabindex], [aria-selected])`;
/** With more than this in it, an element listens for its descendants, as the root of an application does. */
const MOST_DESCENDANTS = 30;
const LONGEST_TEXT = 200;
/** A listener on a table of more cells than this is taken to be for its rows. */
const MOST_CELLS = 150;
const SMALLEST_GAP_PX = 2;
const SMALLEST_ICON_PX = 8;
const ACTION_ICON = /trash|delete|remove|close|dismiss|edit|pencil/i;

/**
 * Whether an element invites a click or a drag without having a role that says so: by its cursor, the tab order,
 * a listener of its own, or as a cell of a table that listens.
 */
export function isClickable(element: Element, cursor: string, parentCursor: string): boolean {
  const invites =
    (INVITING_CURSORS.has(cursor) && (cursor !== parentCursor || isActionIcon(element))) ||
    (element.hasAttributes() && fits(element, INVITING_MARKUP)) ||
    (hasListener(element) && !cursor.endsWith('-resize') && isSmall(element)) ||
    isCellOfListeningTable(element) ||
    (cursor !== 'pointer' && hasHoverCursor(element));
  return invites && !fits(element, 'html, body') && !(element instanceof HTMLLabelElement && element.control);
}

/** Whether a click on an element does something of its own, rather than what its parent's does. */
export function isTarget(element: Element): boolean {
  if (CONTROLS.has(roleOf(element))) return true;
  const parent = flatParent(element);
  return isClickable(element, getComputedStyle(element).cursor, parent ? getComputedStyle(parent).cursor : 'auto');
}

/** Whether a part of a tab, an option or a tree's item does something else, as the cross that closes it does. */
export function isInnerTarget(element: Element): boolean {
  return (hasListener(element) && !element.textContent.trim()) || isActionIcon(element);
}

/** Whether a clickable box is a row of separate words or icons, which one listener may tell apart by the target. */
export function hasSeparateParts(box: Element): boolean {
  if ([...box.childNodes].some((node) => node instanceof Text && node.data.trim() !== '')) return false;
  const hasWords = box.textContent.trim() !== '';
  const parts = elementsIn(box).filter((part) => (hasWords ? part.textContent.trim() : isIcon(part)));
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const isApart = (part: Element, i: number) => {
    const [previous, own] = [boxes[i - 1], boxes[i]];
    if (!previous || !own) return true;
    if (!hasWords) return !overlaps(previous, own);
    return getComputedStyle(part).display !== 'inline' || Math.abs(own.left - previous.right) >= SMALLEST_GAP_PX;
  };
  return parts.length > 1 && parts.every(isApart);
}

export function isIcon(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (
    fits(element, 'i, span, img, svg') && Math.min(width, height) >= SMALLEST_ICON_PX && !element.textContent.trim()
  );
}

export function isDraggable(element: Element): boolean {
  return element.getAttribute('draggable') === 'true' || /^(grab|move)$/.test(getComputedStyle(element).cursor);
}

/** A table's listener is for its cells or rows, and a form's for its fields. */
function isSmall(element: Element): boolean {
  if (fits(element, 'table, tbody, thead, form, [role$=grid], [role=rowgroup]')) return false;
  if (fits(element, 'tr, li, [role=row], [role=listitem], canvas, svg')) return true;
  return element.querySelectorAll('*').length <= MOST_DESCENDANTS && element.textContent.trim().length <= LONGEST_TEXT;
}

/** An icon that inherits its cursor is mostly decoration, unless it says that it does something. */
function isActionIcon(element: Element): boolean {
  if (!element.hasAttributes() || !element.parentElement?.textContent.trim() || element.textContent.trim())
    return false;
  const isLast = element.previousSibling !== null && ACTION_ICON.test(element.getAttribute('class') ?? '');
  return isLast || fits(element, '[data-action], [title]:not(img)');
}

function isCellOfListeningTable(cell: Element): boolean {
  const row = cell.parentElement;
  return row !== null && (cell.localName === 'td' || cell.role === 'gridcell') && listensForCells(row.parentElement);
}

const listensForCells = perTask((rows: Element | null): boolean => {
  const table = rows?.closest('table, [role$=grid]');
  if (!rows || !table || !(hasListener(rows) || hasListener(table))) return false;
  return table.querySelectorAll('td, [role=gridcell]').length <= MOST_CELLS;
});
