import { intersection, overlaps } from '../../common/box';
import type { Box } from '../../protocol/page-calls/reading';
import { hasSeparateParts, isClickable, isIcon, isInnerTarget } from './clickable';
import { isCodeEditorRoot, panelsOf } from './editors';
import { editorNode, hiddenControlNode, isRepresentedByLabel, nodesFor } from './element-nodes';
import { GridOrder } from './grid-order';
import { isHiddenBox, isHiddenText } from './hidden-text';
import { isLongList, LongList } from './long-lists';
import { mask, maskedData } from './masking';
import { type OutlineNode, SiblingCollector } from './outline-tree';
import { withoutRepeats } from './repeated-text';
import { CELLS, CONTROLS, roleOf } from './roles';
import { RowCells } from './row-cells';
import { fieldValueOf } from './states';
import { drawnPartAround, drawnPartOf, isPane } from './virtual-lists';
import {
  drawnChildren,
  isExcludedFromReading,
  isInline,
  isTitledIcon,
  overflowOf,
  styleIfDrawn,
  unclippedDescendantsOf,
  viewportBox,
} from './visibility';

// Traverses the rendered DOM and builds the outline's tree.

/** Roles that add no information to their content. */
const TRANSPARENT = new Set(['generic', 'paragraph', 'rowgroup', 'separator', 'document', 'application']).union(CELLS);

/** Controls that often contain a small, separate click target, such as a close button. */
const ITEM_CONTROLS = new Set(['tab', 'option', 'treeitem']);

const CHECK_VISIBILITY_PROPERTY = { visibilityProperty: true };

interface Layout {
  /** The part of the viewport that can show an element's children. Undefined if they are known to be out of view. */
  visibleArea: Box | undefined;
  inView: boolean;
  collapsed?: boolean;
  scrollable?: boolean;
  /** The element has far more content than it shows, whether the person or only a script can scroll it. */
  hasLargeOverflow?: boolean;
}

/** The state that an element inherits from its ancestors. */
interface Context extends Layout {
  grids: GridOrder;
  /** How long lists are treated. Absent within an item of one. */
  lists?: Lists;
  cursor: string;
  /** The role of the nearest control around it. */
  control?: string;
  /** Whether each child may be a click target, although only the parent looks clickable. */
  hasParts?: boolean;
  /** For each column of a table, how many more rows an earlier row's cell covers. */
  spans?: number[];
  /** Which children continue the parent's own text: the inline boxes, or in a flex row all of them. */
  sentence?: 'inline' | 'flex';
  /** Whether a table row below the visible area has been visited. The later rows are then below it too. */
  isBelowVisibleArea?: boolean;
}

interface Lists {
  readonly readsAll: boolean;
  /** Collects the ids of the items that show nothing, and never have. */
  readonly blankItems: string[];
}

/** The outline of an element and all that is drawn in it, as a tree. */
export function walk(root: Element, lists: Lists): OutlineNode[] {
  const siblings = new SiblingCollector();
  visit(root, siblings, { visibleArea: viewportBox(), inView: true, grids: new GridOrder(), lists, cursor: 'auto' });
  const part = drawnPartAround(root);
  const notes = part ? [{ role: 'note', value: part, inView: true, children: [] }] : [];
  return [...notes, ...withoutRepeats(siblings.finish())];
}

function visit(element: Element, siblings: SiblingCollector, outer: Context): void {
  const { grids, lists } = outer;
  const style = styleIfDrawn(element);
  if (!style || isExcludedFromReading(element) || grids.wasJoined(element)) return;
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
    siblings.add(editorNode(element, layoutOf(element, style, role, outer).inView));
    for (const panel of panelsOf(element)) visit(panel, siblings, outer);
    return;
  }
  const isNode =
    clickable || !TRANSPARENT.has(role) || element.hasAttribute('aria-sort') || (visible && isLabelledIcon(element));
  const hasBox = display !== 'contents' && (isNode || !inline);
  const { visibleArea, inView, collapsed, scrollable, hasLargeOverflow }: Layout = hasBox
    ? layoutOf(element, style, role, outer)
    : { visibleArea: outer.visibleArea, inView: outer.inView };
  const context: Context = {
    visibleArea,
    inView,
    grids,
    lists,
    cursor,
    control: CONTROLS.has(role) ? role : outer.control,
  };
  context.hasParts = clickable && role === 'generic' && hasSeparateParts(element);

  const fill = (into: SiblingCollector) => {
    const children = grids.arrange(element, drawnChildren(element, style));
    if (children.length > 1 && children.some(isNonBlankText))
      context.sentence = display.endsWith('flex') ? 'flex' : 'inline';
    const isList =
      lists && !context.sentence && !context.control && !(into instanceof RowCells) && isLongList(element, children);
    const list = isList ? new LongList(element, visibleArea, lists.readsAll) : undefined;
    if (list) context.lists = undefined;
    for (const child of children) {
      if (child instanceof Text) addText(child, into, style, inView);
      else if (child instanceof Element && list && lists) addItem(child, into, context, list, lists);
      else if (child instanceof Element && !(into instanceof RowCells && addPlainCell(child, into, context)))
        visit(child, into, context);
    }
  };

  const isInRow = siblings instanceof RowCells && !siblings.isInCell;
  const row = isInRow && CELLS.has(visible ? role : roleOf(element)) ? siblings : undefined;
  row?.beginCell();
  const part = collapsed ? undefined : drawnPartOf(element, role, hasLargeOverflow === true);
  if (collapsed) {
    for (const unclipped of unclippedDescendantsOf(element)) visit(unclipped, siblings, outer);
  } else if (
    visible &&
    element instanceof HTMLLabelElement &&
    element.control &&
    isRepresentedByLabel(element.control)
  ) {
    if (element.textContent.trim() || !isHiddenBox(element))
      siblings.add(hiddenControlNode(element, element.control, inView));
  } else if (isNode || scrollable || part) {
    const value = fieldValueOf(element);
    if (role === 'row') outer.spans ??= [];
    const children = role === 'row' ? new RowCells(outer.spans ?? []) : new SiblingCollector();
    if (value === undefined) fill(children);
    const facts = { element, role, value, clickable, scrollable, inView, part };
    for (const node of nodesFor(facts, children.finish())) siblings.add(node);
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

function addItem(
  element: Element,
  into: SiblingCollector,
  context: Context,
  list: LongList,
  { blankItems }: Lists,
): void {
  const { item, nodes } = list.nodesOf(element, () => {
    const own = new SiblingCollector();
    visit(element, own, context);
    return own.finish();
  });
  if (nodes.length === 0 && item.revision === 1 && element.checkVisibility()) blankItems.push(item.id);
  for (const node of nodes) into.add(Object.assign(node, { item }));
}

/** Where the page keeps a text's line breaks, as in a program's output, each line is a text of its own. */
function addText(node: Text, into: SiblingCollector, style: CSSStyleDeclaration, inView: boolean): void {
  if (style.visibility !== 'visible') {
    into.addText(' ', inView);
    return;
  }
  const [text, isHidden] = [maskedData(node), isHiddenText(node)];
  const isStruck = !isHidden && /^(del|s|strike)$/.test(node.parentElement?.localName ?? '');
  const lines = text.includes('\n') && style.whiteSpaceCollapse !== 'collapse' ? mask(text).split('\n') : [text];
  for (const [index, line] of lines.entries()) {
    if (index > 0) into.breakText();
    into.addText(isStruck && line.trim() ? line.replace(/\S(.*\S)?/s, '~~$&~~') : line, inView, isHidden);
  }
}

/** A fast path for the most common element of a large page: a cell that has only text, and is not clickable. */
function addPlainCell(cell: Element, row: RowCells, { cursor, inView }: Context): boolean {
  const text = cell.firstChild;
  if (row.isInCell || !(cell instanceof HTMLTableCellElement && text instanceof Text) || text.nextSibling) return false;
  if (cell.hasAttributes() && cell.getAttributeNames().some((name) => name !== 'class')) return false;
  if (!cell.checkVisibility(CHECK_VISIBILITY_PROPERTY) || isClickable(cell, getComputedStyle(cell).cursor, cursor))
    return false;
  row.addTextCell(maskedData(text), inView, isHiddenText(text));
  return true;
}

function layoutOf(element: Element, style: CSSStyleDeclaration, role: string, outer: Context): Layout {
  const { visibleArea } = outer;
  // Measuring is the slowest part of the traversal, so skip it for the cells and controls of rows that are out of view.
  if (!visibleArea && (CELLS.has(role) || CONTROLS.has(role))) return { visibleArea, inView: false };
  const isTableRow = role === 'row' && style.display === 'table-row';
  if (isTableRow && outer.isBelowVisibleArea) return { visibleArea: undefined, inView: false };
  const box = element.getBoundingClientRect();
  if (isTableRow && visibleArea) outer.isBelowVisibleArea = box.y > visibleArea.y + visibleArea.height;
  const overflow = overflowOf(element, style);
  const inView = visibleArea !== undefined && overlaps(box, visibleArea);
  const scrollable = /auto|scroll/.test(overflow) && element.scrollHeight > element.clientHeight + 1;
  return {
    visibleArea:
      role === 'row' && !inView ? undefined : visibleArea && scrollable ? intersection(box, visibleArea) : visibleArea,
    inView,
    collapsed: overflow !== 'visible' && isOutOfSight(element, role, Math.min(box.width, box.height)),
    scrollable,
    hasLargeOverflow: overflow !== 'visible' && isPane(element),
  };
}

/**
 * One-pixel text and controls are for screen readers, and are useful to an agent too. Skip links and frames are not.
 */
function isOutOfSight(element: Element, role: string, size: number): boolean {
  if (role === 'iframe' || (role === 'link' && element.getAttribute('href')?.startsWith('#'))) return size <= 1;
  return size === 0 && !CONTROLS.has(role);
}

function isLabelledIcon(element: Element): boolean {
  if (!element.hasAttribute('aria-label')) return isTitledIcon(element);
  return !element.textContent?.trim() && element.childElementCount <= 1;
}

function isNonBlankText(node: Node): boolean {
  return node instanceof Text && /\S/.test(node.data);
}
