// Detects lists and grids that render only the rows in view, so that a reply does not present those as all rows.
import { matchesSelector } from '../dom';
import { isTextField } from '../secrets/controls';
import { flatAncestors, flatChildren, flatElements } from './flat-tree';
import { CELLS, roleOf } from './roles';

/** Excludes tree items: their count is for one level, and says nothing about the rows of expanded branches. */
const COUNTED = '[aria-rowcount], [aria-setsize]:not([role=treeitem])';
const COLLECTION_ROLES = new Set(['list', 'listbox', 'tree', 'feed', 'menu', 'table', 'grid', 'treegrid']);
const MIN_ROWS = 3;
/** A list with more rows than this is assumed to be fully rendered. */
const MAX_DRAWN_ROWS = 300;
const MIN_PANE_PX = 40;
const MAX_DEPTH = 12;

/**
 * Describes how much of a list or grid is rendered, if not all of it. For example:
 * `only 12 of 50 rows drawn; browser_scroll or paging may show the rest`.
 */
export function drawnPartOf(element: Element, role: string, scrolls: boolean): string | undefined {
  if (!scrolls && !COLLECTION_ROLES.has(role)) return undefined;
  const counts = [...declaredRows(element, role), ...declaredColumns(element)];
  const isDeclared = () => element.closest('[aria-rowcount]') ?? element.querySelector(COUNTED);
  if (scrolls && !isTextField(element) && !isDeclared()) counts.push(...measuredRows(element));
  if (counts.length > 0) return `only ${counts.join(' and ')} drawn; browser_scroll or paging may show the rest`;
  const isUncountedFeed = role === 'feed' && !isDeclared();
  return isUncountedFeed ? 'a feed: more items may be drawn later, or after browser_scroll' : undefined;
}

/** Like `drawnPartOf`, for the root of a read: the page, or an element inside a partly rendered grid or pane. */
export function drawnPartAround(root: Element): string | undefined {
  if (root === document.documentElement || root === document.body) {
    return document.scrollingElement ? drawnPartOf(document.scrollingElement, 'generic', true) : undefined;
  }
  if (root.querySelectorAll('*').length < MIN_ROWS || /^(row|listitem|option|article)$/.test(roleOf(root)))
    return undefined;
  const parts = flatAncestors(root)
    .drop(1)
    .take(4)
    .map((each) => drawnPartOf(each, roleOf(each), isPane(each)));
  return parts.find(Boolean);
}

/**
 * Whether an element has far more content than it shows. `overflow: hidden` counts, since custom scroll bars use it.
 */
export function isPane(element: Element): boolean {
  const isTaller = element.clientHeight > MIN_PANE_PX && element.scrollHeight > element.clientHeight * 1.5;
  return isTaller && (element === document.scrollingElement || getComputedStyle(element).overflowY !== 'visible');
}

function declaredRows(element: Element, role: string): string[] {
  if (element.hasAttribute('aria-rowcount')) {
    const rows = rowsOf(element);
    const headers = rows.filter((row) => !cellsOf(row).some((cell) => /^(grid)?cell$/.test(roleOf(cell))));
    // A grid with pinned columns draws each row in several pieces.
    const count = (some: Element[]) => new Set(some.map((row) => row.ariaRowIndex ?? row)).size;
    const [drawnCount, total] = [count(rows.filter((row) => !headers.includes(row))), Number(element.ariaRowCount)];
    return describeCount(drawnCount, total < 0 ? total : total - count(headers), 'rows');
  }
  const items = COLLECTION_ROLES.has(role) ? [...element.querySelectorAll('[aria-setsize]')] : [];
  const [first] = items;
  if (!first || first.parentElement?.closest('ul, ol, [role]:not([role=none], [role=presentation])') !== element)
    return [];
  const peers = items.filter(
    ({ ariaLevel, ariaSetSize }) => ariaLevel === first.ariaLevel && ariaSetSize === first.ariaSetSize,
  );
  const noun =
    peers.length === items.length
      ? 'items'
      : `items of level ${first.ariaLevel ?? 1}, with ${items.length - peers.length} others,`;
  return describeCount(peers.length, Number(first.ariaSetSize), noun);
}

function declaredColumns(element: Element): string[] {
  if (!element.hasAttribute('aria-colcount')) return [];
  const rows = rowsOf(element).map(cellsOf);
  const spanOf = (cell: Element) => Number(cell.ariaColSpan ?? cell.getAttribute('colspan')) || 1;
  const indexes = new Set(rows.flat().flatMap((cell) => cell.ariaColIndex ?? []));
  const widest = Math.max(indexes.size, ...rows.map((cells) => cells.reduce((sum, cell) => sum + spanOf(cell), 0)));
  return rows.length > 0 ? describeCount(widest, Number(element.ariaColCount), 'columns') : [];
}

/** A total of -1 means that the page does not know it. */
function describeCount(drawnCount: number, total: number, noun: string): string[] {
  if (total < 0) return [`${drawnCount} of an unknown number of ${noun}`];
  return drawnCount < total ? [`${drawnCount} of ${total} ${noun}`] : [];
}

const rowsOf = (grid: Element) => [
  ...flatElements(grid).filter((each) => roleOf(each) === 'row' && each.checkVisibility()),
];
const cellsOf = (row: Element) => [...flatElements(row).filter((each) => CELLS.has(roleOf(each)))];

/** Estimates the count without ARIA: similar rows fill the pane, next to blank space for many more. */
function measuredRows(pane: Element): string[] {
  const paneHeight = pane.clientHeight;
  if (pane.scrollHeight < paneHeight * 1.5) return [];
  const isPage = pane === document.scrollingElement;
  const start = (isPage ? 0 : pane.getBoundingClientRect().top) - pane.scrollTop;
  const blocks = blocksIn(pane, paneHeight, 0).sort((a, b) => a.top - b.top);
  const [rows = []] = [...Map.groupBy(blocks, (block) => block.parent).values()].sort((a, b) => b.length - a.length);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || rows.length < MIN_ROWS || rows.length > MAX_DRAWN_ROWS) return [];
  const drawnHeightPx = last.bottom - first.top;
  const others = blocks.filter((block) => !rows.includes(block));
  const above = Math.max(start, ...others.filter(({ top }) => top < first.top).map(({ bottom }) => bottom));
  const below = Math.min(
    start + pane.scrollHeight,
    ...others.filter(({ top }) => top >= last.top).map(({ top }) => top),
  );
  const blank = Math.max(first.top - above, 0) + Math.max(below - last.bottom, 0);
  // Documents with blocks of varying height often end in blank space, so that the last line can be scrolled to the top.
  const areAlike = rows.every(({ top, bottom }) => Math.abs(bottom - top - (last.bottom - last.top)) <= 2);
  if (drawnHeightPx < paneHeight / 2 || blank < paneHeight * (isPage ? 2 : areAlike ? 0.5 : 1.25)) return [];
  return [`${rows.length} of about ${Math.round((rows.length * (drawnHeightPx + blank)) / drawnHeightPx)} rows`];
}

interface Block {
  top: number;
  bottom: number;
  /** The rows of one list have the same parent. */
  parent: ParentNode | null;
}

/** The outermost non-empty boxes that are no taller than the pane. */
function blocksIn(parent: Element, paneHeight: number, depth: number): Block[] {
  const children = flatChildren(parent).filter((child) => child instanceof Element);
  const whole = (element: Element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return { top, bottom, parent: element.parentNode };
  };
  if (children.length > MAX_DRAWN_ROWS || depth > MAX_DEPTH) return [whole(parent)];
  return children.flatMap((child) => {
    const hasContent =
      child.textContent.trim() !== '' ||
      matchesSelector(child, ':is(img, canvas, svg, iframe), :has(img, canvas, svg, iframe)');
    const block = whole(child);
    const height = block.bottom - block.top;
    if (!(hasContent || child.localName.includes('-')) || matchesSelector(child, 'script, style, head')) return [];
    const isWrapper = child.childElementCount > 0 && (height === 0 || height > paneHeight * 0.8);
    return isWrapper ? blocksIn(child, paneHeight, depth + 1) : height > 0 ? [block] : [];
  });
}
