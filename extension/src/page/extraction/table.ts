import type { Column } from '../../protocol/page-calls/extraction';
import { matchesSelector } from '../dom';
import { flatAncestors } from '../reading/flat-tree';
import { cellText, exactCellText, styleIfShown } from './cell-text';
import { type Collection, childrenOf, inVisualOrder, type Line } from './collection';

export const TABLES = 'table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]';
const ROWS = 'tr, [role=row]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const HEADER_CELLS = 'th:not([scope^=row], [role=rowheader]), [role=columnheader]';
const FIELDS = 'input, select, textarea';
const MAX_SPAN = 1000;
const MAX_HEADER_DISTANCE = 4;
const SAME_COLUMN_PX = 4;
/** Puts the keys of columns that stick to the right after all offsets. */
const STICKY_KEY = 1e9;

interface Cell {
  readonly element: Element;
  readonly text: string;
  readonly keys: number[];
}

/** The cells of earlier rows that reach into a row, by column key. */
type Spans = ReadonlyMap<number, { readonly cell: Cell; readonly rowsLeft: number }>;

/** An HTML table, or an ARIA table or grid. A column's key is its number. */
export class Table implements Collection {
  /** The pane that columns without an index are told apart by their position in, if only some are drawn. */
  positionsIn?: Element;
  readonly #names = new Map<number, string>();
  readonly #offsets: number[] = [];
  readonly #spansAt = new WeakMap<Element, Spans>();
  #headers: Line[] = [];
  #footers: Line[] = [];

  constructor(readonly root: Element) {}

  lines(): Line[] {
    const all = joinPieces(rowsIn(this.root));
    const firstData = all.findIndex((line) => !isHeader(line));
    // A table of nothing but `th` has one header row.
    const isAllHeaders = firstData < 0 && !this.root.querySelector('thead, [role=columnheader]');
    this.#headers = all.slice(0, isAllHeaders ? 1 : firstData < 0 ? all.length : firstData);
    const parts = Object.groupBy(all.slice(this.#headers.length), ([row]) => row.parentElement?.localName ?? '');
    this.#footers = parts.tfoot ?? [];
    const outside = new Set([...this.#footers, ...(parts.thead ?? [])]);
    this.#headers.push(...(parts.thead ?? []));
    return inVisualOrder(
      all.slice(this.#headers.length - (parts.thead?.length ?? 0)).filter((line) => !outside.has(line)),
    );
  }

  read(lines: Line[]) {
    this.#readHeaders();
    return this.#place(lines, exactCellText).map((cells, i) => {
      const line = lines[i];
      if (!line || !cells || this.#isFiller(line, cells)) return undefined;
      const row: Record<string, string> = {};
      for (const { keys, text } of cells) {
        for (const [n, key] of keys.entries()) {
          row[key] = n === 0 ? text : '';
          if (n === 0 && !this.#names.has(key)) this.#names.set(key, '');
        }
      }
      return row;
    });
  }

  columns(): Column[] {
    // A table without rows is never read.
    if (this.#names.size === 0) this.#readHeaders();
    return [...this.#names].sort(([a], [b]) => a - b).map(([key, name]) => ({ key: String(key), name }));
  }

  declaredRows(): number | undefined {
    const count = Number(this.root.ariaRowCount);
    return count > 0 ? Math.max(count - this.#headers.length - this.#footers.length, 0) : count || undefined;
  }

  footerText(): string {
    const rows = this.#place(this.#footers, (cell) => cellText(cell));
    return rows.flatMap((cells) => cells?.map(({ text }) => text).filter(Boolean) ?? []).join(' | ');
  }

  /** Whether a row repeats the header, or is the message of a table without rows. */
  #isFiller(line: Line, cells: Cell[]): boolean {
    const [first] = cells;
    if (!first) return false;
    if (cells.length > 1) {
      const isName = ({ keys: [key = 0], text }: Cell) => text !== '' && this.#names.get(key)?.endsWith(text);
      return cells.every(isName) && isHeader(line);
    }
    return (
      first.keys.length > 1 &&
      /^(no|nothing)\b/i.test(first.text) &&
      rowsIn(this.root).length <= this.#headers.length + this.#footers.length + 1
    );
  }

  #readHeaders(): void {
    const hasText = ([row]: Line) => cellsIn(row).some((cell) => headerText(cell));
    const headers = this.#headers.some(hasText) ? this.#headers : (separateHeaderOf(this.root) ?? this.#headers);
    const parts = new Map<number, Cell[]>();
    const rows = this.#place(headers, headerText).filter((cells) => cells !== undefined);
    for (const cells of rows) {
      // One cell across all columns, above other headers, is the table's title.
      if (cells.length === 1 && cells !== rows.at(-1) && cells[0]?.element.hasAttribute('colspan')) continue;
      for (const cell of cells) {
        for (const key of cell.keys) {
          const above = parts.get(key) ?? [];
          if (!above.some(({ element }) => element === cell.element)) parts.set(key, [...above, cell]);
        }
      }
    }
    for (const [key, cells] of parts) {
      const name = cells.flatMap(({ text }) => text || []).join(' / ');
      if (name.length >= (this.#names.get(key)?.length ?? 0)) this.#names.set(key, name);
    }
  }

  /** Assigns the cells of consecutive rows to columns. A cell that spans rows is part of each. */
  #place(lines: Line[], textOf: (cell: Element) => string): (Cell[] | undefined)[] {
    let spans: Spans = (lines[0] && this.#spansAt.get(lines[0][0])) ?? new Map();
    let group = lines[0]?.[0].parentElement;
    return lines.map((line) => {
      const [row] = line;
      if (row.parentElement !== group) spans = new Map();
      group = row.parentElement;
      if (spans.size > 0) this.#spansAt.set(row, spans);
      // A row that is not displayed does not count towards a span.
      if (!row.checkVisibility() && getComputedStyle(row).display !== 'contents') return undefined;
      const above = spans;
      const below = new Map(
        [...above].flatMap(([key, { cell, rowsLeft }]) =>
          rowsLeft > 1 ? [[key, { cell, rowsLeft: rowsLeft - 1 }] as const] : [],
        ),
      );
      const cells = [...new Set([...above.values()].map(({ cell }) => cell))];
      let key = 1;
      for (const element of line.flatMap(cellsIn)) {
        const style = getComputedStyle(element);
        if (style.display === 'none') continue;
        while (above.has(key)) key++;
        key = Number(element.ariaColIndex) || this.#keyByPosition(element, style, key) || key;
        const span = Math.min(Number(element.ariaColSpan ?? element.getAttribute('colspan')) || 1, MAX_SPAN);
        const keys = Array.from({ length: span }, (_, n) => key + n);
        key += span;
        if (style.visibility !== 'visible' || !styleIfShown(element) || isCollapsed(element, style)) continue;
        const cell = { element, keys, text: textOf(element) };
        if (this.positionsIn && !cell.text && isSpacer(element)) continue;
        cells.push(cell);
        const rowSpan = Number(element.ariaRowSpan ?? element.getAttribute('rowspan') ?? 1);
        if (rowSpan > 1 || rowSpan === 0)
          for (const each of keys) below.set(each, { cell, rowsLeft: (rowSpan || Infinity) - 1 });
      }
      spans = below;
      const isShown = styleIfShown(row)?.visibility === 'visible' && !row.hasAttribute('inert');
      return isShown ? cells : undefined;
    });
  }

  #keyByPosition(cell: Element, style: CSSStyleDeclaration, ordinal: number): number | undefined {
    const pane = this.positionsIn;
    if (!pane) return undefined;
    if (style.position === 'sticky' && style.left !== 'auto') return ordinal - MAX_SPAN;
    if (style.position === 'sticky' && style.right !== 'auto')
      return STICKY_KEY - Math.round(Number.parseFloat(style.right));
    const offset =
      Math.round(cell.getBoundingClientRect().left - pane.getBoundingClientRect().left + pane.scrollLeft) + MAX_SPAN;
    const known = this.#offsets.find((each) => Math.abs(each - offset) <= SAME_COLUMN_PX);
    if (known === undefined) this.#offsets.push(offset);
    return known ?? offset;
  }
}

/** The rows of a table, without those of tables inside it. */
function rowsIn(parent: Element, rows: Element[] = []): Element[] {
  for (const child of childrenOf(parent)) {
    if (child.localName === 'tr' || child.role === 'row') rows.push(child);
    // A grid may lay out its header and body as plain tables.
    else if (!matchesSelector(child, '[role=table], [role=grid], [role=treegrid], caption')) rowsIn(child, rows);
  }
  return rows;
}

/** A row's cells. A header that groups other headers is replaced by them. */
function cellsIn(parent: Element): Element[] {
  return childrenOf(parent).flatMap((child) => {
    const isGroup = child.role === 'columnheader' && child.querySelector('[role=columnheader]');
    if (matchesSelector(child, CELLS) && !isGroup) return child;
    return matchesSelector(child, TABLES) ? [] : cellsIn(child);
  });
}

/** Joins the pieces that have the same row index. */
function joinPieces(rows: Element[]): Line[] {
  if (!rows.some((row) => row.ariaRowIndex)) return rows.map((row) => [row]);
  const lines = [...Map.groupBy(rows, (row) => row.ariaRowIndex ?? row).values()];
  return lines.flatMap(([first, ...rest]): Line[] => {
    if (!first) return [];
    // Pieces lie side by side. Rows of one parent that share an index are different rows.
    const arePieces = rest.every((row) => row.parentElement !== first.parentElement);
    return arePieces ? [[first, ...rest]] : [first, ...rest].map((row) => [row]);
  });
}

function isHeader(line: Line): boolean {
  if (line[0].parentElement?.localName === 'thead') return true;
  const cells = line.flatMap(cellsIn);
  // An empty row of a grid's header, such as the pinned part of a row of groups.
  if (cells.length === 0) return line[0].closest('[class*=header i]')?.closest(TABLES) === line[0].closest(TABLES);
  const isHeaderCell = (cell: Element) => matchesSelector(cell, HEADER_CELLS);
  const isBlank = (cell: Element) => cell.textContent.trim() === '';
  if (cells.every((cell) => cell.querySelector(FIELDS) && cell.closest('[class*=header i]')?.closest(TABLES)))
    return true;
  const [, ...rest] = cells;
  return (
    (rest.length > 0 ? rest : cells).some(isHeaderCell) && cells.every((cell) => isHeaderCell(cell) || isBlank(cell))
  );
}

/** A header's text, without its filter and its sort arrow. */
function headerText(cell: Element): string {
  const own = (header: Element) =>
    cellText(header, (inner) => matchesSelector(inner, `${FIELDS}, [role=checkbox], [role=columnheader]`))
      .replace(/\s*[▲▼△▽↑↓↕⇅]+$/, '')
      .replace(/\n/g, ' ');
  const group = cell.parentElement?.closest('[role=columnheader]');
  return [group && headerText(group), own(cell)].filter(Boolean).join(' / ');
}

/** The rows of a table that holds only the header of the next one, as libraries make to keep a header in view. */
function separateHeaderOf(body: Element): Line[] | undefined {
  for (const around of flatAncestors(body).drop(1).take(3)) {
    const tables: Element[] = [...around.querySelectorAll('table')];
    const before = tables[tables.indexOf(body) - 1];
    if (!before) continue;
    const lines = joinPieces(rowsIn(before));
    return lines.length > 0 && lines.every(isHeader) ? lines : undefined;
  }
  return undefined;
}

/** The column names of a table above an element, if that table holds only one row of headers. */
export function headerNamesAbove(element: Element): string[] {
  const table = flatAncestors(element)
    .drop(1)
    .take(MAX_HEADER_DISTANCE)
    .map((around) => around.querySelector('table'))
    .find(Boolean);
  const isAbove = table && table.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING;
  const [header, other] = isAbove ? joinPieces(rowsIn(table)) : [];
  return header && !other && isHeader(header) ? header.flatMap(cellsIn).map(headerText) : [];
}

/** Whether a cell's `col` is collapsed. */
function isCollapsed(cell: Element, style: CSSStyleDeclaration): boolean {
  return style.display === 'table-cell' && cell.getBoundingClientRect().width === 0;
}

/** Whether a cell only takes the place of the columns that are not drawn. */
function isSpacer(cell: Element): boolean {
  return !cell.role && !cell.firstChild && !(cell.previousElementSibling && cell.nextElementSibling);
}

export const isRow = (element: Element) => matchesSelector(element, ROWS);
export const drawnCellsOf = (line: Line) => line.flatMap(cellsIn);
