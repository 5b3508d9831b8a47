import type { Column } from '../../protocol/page-calls/extraction';
import { flatChildren } from '../reading/flat-tree';

/** The elements of one row. A grid with pinned columns draws a row in several pieces. */
export type Line = readonly [Element, ...Element[]];

/** A table, grid or list, as far as it is in the DOM. */
export interface Collection {
  readonly root: Element;
  /** The data rows in the order in which they are shown. Cheap, and may include hidden ones. */
  lines(): Line[];
  /** The cells of consecutive lines by column key, or undefined for a line that is hidden or holds no data. */
  read(lines: Line[]): (Record<string, string> | undefined)[];
  /** The columns that `read` has met so far, in order. */
  columns(): Column[];
  /** The number of rows that ARIA attributes declare, or -1 for "unknown". */
  declaredRows(): number | undefined;
}

export function indexOf(row: Element): number | undefined {
  return Number(row.ariaRowIndex ?? row.ariaPosInSet) || undefined;
}

/** The child elements in the flat tree, with each slot replaced by its content. */
export function childrenOf(parent: Element): Element[] {
  return flatChildren(parent).flatMap((child) => {
    if (child instanceof HTMLSlotElement) return childrenOf(child);
    return child instanceof Element ? child : [];
  });
}

export function isPositioned(element: Element): boolean {
  const { position, transform } = getComputedStyle(element);
  return position === 'absolute' || transform !== 'none';
}

/** Sorts rows that a script positions, since their order in the DOM means nothing. */
export function inVisualOrder(lines: Line[]): Line[] {
  const samples = [lines[0], lines[lines.length >> 1], lines.at(-1)];
  if (!samples.some((line) => line && [line[0], line[0].parentElement ?? line[0]].some(isPositioned))) return lines;
  const isIndexed = lines.every(([row]) => indexOf(row));
  return lines
    .map((line) => ({ line, box: isIndexed ? { y: indexOf(line[0]) ?? 0, x: 0 } : line[0].getBoundingClientRect() }))
    .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x)
    .map(({ line }) => line);
}

/** An element's tag, id and first class, without the numbers that change from page to page. */
export function signatureOf(element: Element): string {
  return `${element.localName}#${element.getAttribute('id') ?? ''}.${element.classList[0] ?? ''}`.replace(/\d+/g, '');
}
