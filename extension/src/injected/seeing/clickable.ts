const INVITING_CURSORS = new Set(['pointer', 'grab', 'move', 'zoom-in']);
const HANDLERS = ['onclick', 'onmousedown', 'ondblclick', 'ng-click', 'hx-get', 'hx-post'];

/**
 * Whether an element invites a click or a drag without having a role that says so. Listeners cannot be seen
 * from an extension's world, so this goes by the cursor, the tab order and handlers written as attributes.
 */
export function isClickable(element: Element, cursor: string, parentCursor: string): boolean {
  if (element === document.body || element === document.documentElement) return false;
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (cursor !== parentCursor && INVITING_CURSORS.has(cursor)) return true;
  if (!element.hasAttributes()) return false;
  const tabIndex = element.getAttribute('tabindex');
  if (tabIndex !== null && (Number(tabIndex) >= 0 || element.role === 'gridcell')) return true;
  return element.getAttribute('draggable') === 'true' || HANDLERS.some((name) => element.hasAttribute(name));
}
