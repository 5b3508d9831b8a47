import { intersection, overlaps } from '../../common/box';
import type { Box } from '../../protocol/page-calls/reading';
import { hasSeparateParts, isClickable, isIcon, isInnerTarget } from './clickable';
import { isCodeEditorRoot, panelsOf } from './editors';
import { GridOrder } from './grid-order';
import { isHiddenBox, isHiddenText } from './hidden-text';
import { dataOf, mask } from './masking';
import { type Branch, Siblings } from './outline-tree';
import { withoutRepeats } from './repeated-text';
import { CELLS, CONTROLS, roleOf } from './roles';
import { RowCells } from './row-cells';
import { editorBranch, isStoodInFor, shape, standInFor } from './shape';
import { fieldValueOf } from './states';
import { drawnPartAround, drawnPartOf, isPane } from './virtual-lists';
import {
  drawnChildren,
  escapeesOf,
  isInline,
  isTitledIcon,
  isWithheld,
  overflowOf,
  styleIfDrawn,
  viewportBox,
} from './visibility';

/** Roles that say nothing which their content does not. */
const TRANSPARENT = new Set(['generic', 'paragraph', 'rowgroup', 'separator', 'document', 'application']).union(CELLS);

/** Controls that commonly hold a small target of another kind. */
const ITEM_CONTROLS = new Set(['tab', 'option', 'treeitem']);

const AND_VISIBLE = { visibilityProperty: true };

interface Place {
  /** The part of the viewport that can show an element's children. Nothing once they are known to be out of sight. */
  window: Box | undefined;
  inView: boolean;
  collapsed?: boolean;
  scrollable?: boolean;
  /** It has far more content than it shows, whether the person or only a script can scroll it. */
  isWindow?: boolean;
}

/** What an element takes over from its ancestors. */
interface Context extends Place {
  grids: GridOrder;
  cursor: string;
  /** The role of the nearest control around it. */
  control?: string;
  /** Whether each child may be a target, though only their parent shows signs of it. */
  hasParts?: boolean;
  /** For each column of a table, how many more rows an earlier row's cell covers. */
  spans?: number[];
  /** Which children carry on the parent's own text: the inline boxes, or in a flex row all. */
  sentence?: 'inline' | 'flex';
  /** Whether a row of a table has been met that lies below the window, as the later ones then do. */
  isPastWindow?: boolean;
}

/** The outline of an element and all that is drawn in it, as a tree. */
export function walk(root: Element): Branch[] {
  const siblings = new Siblings();
  visit(root, siblings, { window: viewportBox(), inView: true, grids: new GridOrder(), cursor: 'auto' });
  const part = drawnPartAround(root);
  const notes = part ? [{ role: 'note', value: part, inView: true, children: [] }] : [];
  return [...notes, ...withoutRepeats(siblings.finish())];
}

function visit(element: Element, siblings: Siblings, outer: Context): void {
  const { grids } = outer;
  const style = styleIfDrawn(element);
  if (!style || isWithheld(element) || grids.wasJoined(element)) return;
  const { display, cursor } = style;
  const visible = style.visibility === 'visible';
  const role = visible ? roleOf(element) : 'generic';
  const inline = isInline(element, display);
  const clickable =
    visible &&
    (outer.control
      ? ITEM_CONTROLS.has(outer.control) && isInnerTarget(element)
      : isClickable(element, cursor, outer.cursor) ||
        (outer.hasParts === true && !element.parentElement?.textContent.trim() && isIcon(element)));
  if (visible && !inline && isCodeEditorRoot(element)) {
    siblings.add(editorBranch(element, placeOf(element, style, role, outer).inView));
    for (const panel of panelsOf(element)) visit(panel, siblings, outer);
    return;
  }
  const isNode =
    clickable || !TRANSPARENT.has(role) || element.hasAttribute('aria-sort') || (visible && isLabelledIcon(element));
  const hasBox = display !== 'contents' && (isNode || !inline);
  const { window, inView, collapsed, scrollable, isWindow }: Place = hasBox
    ? placeOf(element, style, role, outer)
    : { window: outer.window, inView: outer.inView };
  const context: Context = { window, inView, grids, cursor, control: CONTROLS.has(role) ? role : outer.control };
  context.hasParts = clickable && role === 'generic' && hasSeparateParts(element);

  const fill = (into: Siblings) => {
    const children = grids.arrange(element, drawnChildren(element, style));
    if (children.length > 1 && children.some(isWords)) context.sentence = display.endsWith('flex') ? 'flex' : 'inline';
    for (const child of children) {
      if (child instanceof Text) addText(child, into, style, inView);
      else if (child instanceof Element && !(into instanceof RowCells && addPlainCell(child, into, context)))
        visit(child, into, context);
    }
  };

  const isInRow = siblings instanceof RowCells && !siblings.isInCell;
  const row = isInRow && CELLS.has(visible ? role : roleOf(element)) ? siblings : undefined;
  row?.beginCell();
  const part = collapsed ? undefined : drawnPartOf(element, role, isWindow === true);
  if (collapsed) {
    for (const escapee of escapeesOf(element)) visit(escapee, siblings, outer);
  } else if (visible && element instanceof HTMLLabelElement && element.control && isStoodInFor(element.control)) {
    if (element.textContent.trim() || !isHiddenBox(element)) siblings.add(standInFor(element, element.control, inView));
  } else if (isNode || scrollable || part) {
    const value = fieldValueOf(element);
    if (role === 'row') outer.spans ??= [];
    const children = role === 'row' ? new RowCells(outer.spans ?? []) : new Siblings();
    if (value === undefined) fill(children);
    const facts = { element, role, value, clickable, scrollable, inView, part };
    for (const branch of shape(facts, children.finish())) siblings.add(branch);
  } else if (inline && !outer.hasParts) {
    fill(siblings);
  } else if (outer.sentence === 'flex' || (outer.sentence && display.startsWith('inline-'))) {
    siblings.addText(' ', false);
    fill(siblings);
    siblings.addText(' ', false);
  } else {
    siblings.breakText();
    const before = siblings.count;
    fill(siblings);
    siblings.breakText();
    siblings.endBox(before, element, !context.control, outer.hasParts);
  }
  row?.endCell(element);
}

/** Where the page keeps a text's line breaks, as in a program's output, each line is a text of its own. */
function addText(node: Text, into: Siblings, style: CSSStyleDeclaration, inView: boolean): void {
  if (style.visibility !== 'visible') {
    into.addText(' ', inView);
    return;
  }
  const [text, isHidden] = [dataOf(node), isHiddenText(node)];
  const isStruck = !isHidden && /^(del|s|strike)$/.test(node.parentElement?.localName ?? '');
  const lines = text.includes('\n') && style.whiteSpaceCollapse !== 'collapse' ? mask(text).split('\n') : [text];
  for (const [index, line] of lines.entries()) {
    if (index > 0) into.breakText();
    into.addText(isStruck && line.trim() ? line.replace(/\S(.*\S)?/s, '~~$&~~') : line, inView, isHidden);
  }
}

/** A short cut for the commonest element of a large page: a cell that holds only text, and offers no click. */
function addPlainCell(cell: Element, row: RowCells, { cursor, inView }: Context): boolean {
  const text = cell.firstChild;
  if (row.isInCell || !(cell instanceof HTMLTableCellElement && text instanceof Text) || text.nextSibling) return false;
  if (cell.hasAttributes() && cell.getAttributeNames().some((name) => name !== 'class')) return false;
  if (!cell.checkVisibility(AND_VISIBLE) || isClickable(cell, getComputedStyle(cell).cursor, cursor)) return false;
  row.addTextCell(dataOf(text), inView, isHiddenText(text));
  return true;
}

function placeOf(element: Element, style: CSSStyleDeclaration, role: string, outer: Context): Place {
  const { window } = outer;
  // Measuring is the dearest part of the walk, and the parts of rows are what pages have thousands of.
  if (!window && (CELLS.has(role) || CONTROLS.has(role))) return { window, inView: false };
  const isTableRow = role === 'row' && style.display === 'table-row';
  if (isTableRow && outer.isPastWindow) return { window: undefined, inView: false };
  const box = element.getBoundingClientRect();
  if (isTableRow && window) outer.isPastWindow = box.y > window.y + window.height;
  const overflow = overflowOf(element, style);
  const inView = window !== undefined && overlaps(box, window);
  const scrollable = /auto|scroll/.test(overflow) && element.scrollHeight > element.clientHeight + 1;
  return {
    window: role === 'row' && !inView ? undefined : window && scrollable ? intersection(box, window) : window,
    inView,
    collapsed: overflow !== 'visible' && isOutOfSight(element, role, Math.min(box.width, box.height)),
    scrollable,
    isWindow: overflow !== 'visible' && isPane(element),
  };
}

/** Text and controls of a pixel's size are there for screen readers, and tell an agent as much. Skip links do not. */
function isOutOfSight(element: Element, role: string, size: number): boolean {
  if (role === 'iframe' || (role === 'link' && element.getAttribute('href')?.startsWith('#'))) return size <= 1;
  return size === 0 && !CONTROLS.has(role);
}

function isLabelledIcon(element: Element): boolean {
  if (!element.hasAttribute('aria-label')) return isTitledIcon(element);
  return !element.textContent?.trim() && element.childElementCount <= 1;
}

function isWords(node: Node): boolean {
  return node instanceof Text && /\S/.test(node.data);
}
