import { fits } from '../dom';

const INVITING_CURSORS = new Set(['pointer', 'grab', 'move', 'zoom-in']);
const INVITING_MARKUP = `[tabindex]:not([tabindex^="-"]), [role=gridcell][tabindex], [draggable=true],
  [onclick], [onmousedown], [ondblclick], [ng-click], [hx-get], [hx-post]`;

/**
 * Whether an element invites a click or a drag without having a role that says so. Listeners cannot be seen
 * from an extension's world, so this goes by the cursor, the tab order and handlers written as attributes.
 */
export function isClickable(element: Element, cursor: string, parentCursor: string): boolean {
  const invites =
    (cursor !== parentCursor && INVITING_CURSORS.has(cursor)) ||
    (element.hasAttributes() && fits(element, INVITING_MARKUP));
  return invites && !fits(element, 'html, body') && !(element instanceof HTMLLabelElement && element.control);
}

export function isDraggable(element: Element): boolean {
  return element.getAttribute('draggable') === 'true' || /^(grab|move)$/.test(getComputedStyle(element).cursor);
}
