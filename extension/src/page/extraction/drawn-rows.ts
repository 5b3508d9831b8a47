import { isLoadingText } from '../../common/extraction/paging-text';
import { hashOf } from '../../common/hash';
import type { ScannedRow } from '../../protocol/page-calls/extraction';
import { matchesSelector } from '../dom';
import { type Collection, indexOf, type Line } from './collection';
import { paneOf, quietFrame, scrollPane, topOf } from './panes';
import { drawnCellsOf, Table } from './table';

/** A collection with more rows in the DOM is not virtual, so its rows keep their lines. */
const MAX_VIRTUAL_ROWS = 500;
/** How many rows are read at a time. */
const WINDOW_ROWS = 2500;
/** The share of its width by which a grid is scrolled sideways. Pinned columns may cover the rest. */
const SIDEWAYS_STEP = 0.5;
const PLACEHOLDERS = '[aria-busy=true], [class*=skeleton i], [class*=shimmer i], .ag-row-loading';

export interface DrawnRow extends ScannedRow {
  readonly element: Element;
  readonly height: number;
  readonly isBlank: boolean;
  readonly isLoading: boolean;
}

/** Reads the rows that a collection draws at its vertical scroll position, with all of their columns. */
export class DrawnRows {
  /** The pane to scroll sideways, if the grid draws only the columns in view. Null if it draws all. */
  #sideways?: Element | null;
  /** The rows of the last pass from side to side. */
  #passed = new Map<number, DrawnRow>();
  readonly #blankStarts = new Map<number, number>();

  constructor(private readonly collection: Collection) {}

  get scrollsSideways(): boolean {
    return Boolean(this.#sideways);
  }

  /** @param fromLine where to start, if there are too many rows to read at once */
  async read(pane: Element, fromLine: number): Promise<DrawnRow[]> {
    if (this.#sideways === undefined) this.#sideways = await this.#findSidewaysPane();
    const sideways = this.#sideways;
    if (!sideways) return this.#readInView(pane, fromLine).map(finish);
    await quietFrame(this.collection.root);
    const inView = this.#readInView(pane, fromLine);
    const known = inView.flatMap((row) => {
      const earlier = this.#passed.get(idOf(row));
      const isSame =
        earlier && !earlier.isLoading && Object.entries(row.cells).every(([key, text]) => earlier.cells[key] === text);
      return isSame ? { ...earlier, element: row.element, place: row.place } : [];
    });
    if (known.length === inView.length) return known.map(finish);
    // Each pass starts at the side where the last one ended.
    const startedAt = sideways.scrollLeft;
    const isAtStart = Math.abs(startedAt) < 1;
    const towardsEnd = getComputedStyle(sideways).direction === 'rtl' ? -1 : 1;
    const step = sideways.clientWidth * SIDEWAYS_STEP * (isAtStart ? towardsEnd : -towardsEnd);
    if (!isAtStart) scrollPane(sideways, { left: sideways.scrollWidth * towardsEnd });
    const rows = new Map<number, DrawnRow>();
    let isFirst = true;
    do {
      if (!isFirst || sideways.scrollLeft !== startedAt) await quietFrame(this.collection.root);
      const seen = new Map(this.#readInView(pane, fromLine).map((row) => [idOf(row), row]));
      for (const id of rows.keys()) if (!seen.has(id)) rows.delete(id);
      for (const [id, row] of seen) {
        const earlier = rows.get(id);
        if (!earlier && !isFirst) continue;
        // A row that loads during the pass has left its first cells blank.
        const isLoading =
          row.isLoading ||
          (earlier !== undefined && (earlier.isLoading || (earlier.isBlank && !row.isBlank && !this.#wasBlank(id))));
        rows.set(id, {
          ...row,
          isLoading,
          isBlank: row.isBlank && (earlier?.isBlank ?? true),
          cells: { ...earlier?.cells, ...row.cells },
        });
      }
      isFirst = false;
    } while (scrollPane(sideways, { left: sideways.scrollLeft + step }));
    this.#passed = rows;
    return [...rows.values()].map(finish);
  }

  /** Whether a row began with blank cells in earlier passes too, and so really has them. */
  #wasBlank(id: number): boolean {
    const times = (this.#blankStarts.get(id) ?? 0) + 1;
    this.#blankStarts.set(id, times);
    return times > 2;
  }

  #readInView(pane: Element, fromLine: number): DrawnRow[] {
    const all = this.collection.lines();
    const start = all.length > MAX_VIRTUAL_ROWS ? fromLine : 0;
    const origin = topOf(pane) - pane.scrollTop;
    const rows: DrawnRow[] = [];
    // Hidden rows do not count towards the window.
    for (let from = start; from < all.length && rows.length < 2; from += WINDOW_ROWS) {
      const lines = all.slice(from, from + WINDOW_ROWS);
      for (const [i, cells] of this.collection.read(lines).entries()) {
        const line = lines[i];
        if (!cells || !line) continue;
        const [element] = line;
        const { top, left, height } = boxOf(line);
        const texts = Object.values(cells).filter(Boolean);
        const isLoading =
          (texts.length > 0 && texts.every(isLoadingText)) ||
          texts.some((text) => /\w ?(…|\.{3})$/.test(text) && isLoadingText(text)) ||
          matchesSelector(element, PLACEHOLDERS) ||
          [...element.querySelectorAll(PLACEHOLDERS)].some(
            (each) => !each.textContent.trim() && each.checkVisibility(),
          );
        const place = {
          hash: 0,
          index: indexOf(element),
          top: top - origin,
          left: this.collection instanceof Table ? 0 : left,
          line: from + i,
        };
        rows.push({ element, cells, place, height, isLoading, isBlank: texts.length === 0 });
      }
    }
    return rows;
  }

  /** Scrolls a grid from side to side, to see whether it draws other cells. */
  async #findSidewaysPane(): Promise<Element | null | undefined> {
    const { collection } = this;
    if (!(collection instanceof Table)) return null;
    const sample = () => collection.lines().slice(0, 3).flatMap(drawnCellsOf);
    const cells = sample();
    if (cells.length === 0) return undefined;
    const pane = cells
      .values()
      .map((cell) => paneOf(cell, 'x'))
      .find(Boolean);
    if (!pane) return null;
    const views = [];
    for (const left of [pane.scrollWidth, -pane.scrollWidth]) {
      if (scrollPane(pane, { left })) await quietFrame(collection.root);
      views.push(
        sample().map((cell) => ({
          cell,
          index: cell.ariaColIndex,
          x: cell.getBoundingClientRect().x + pane.scrollLeft,
          isSticky: getComputedStyle(cell).position === 'sticky',
        })),
      );
    }
    const [right = [], left = []] = views;
    const isSame =
      right.length === left.length &&
      right.every(
        ({ cell, index, x, isSticky }, i) =>
          cell === left[i]?.cell && index === left[i].index && (isSticky || index || Math.abs(x - left[i].x) < 2),
      );
    if (isSame) return null;
    if (!cells.some((cell) => cell.ariaColIndex)) collection.positionsIn = pane;
    return pane;
  }
}

const idOf = ({ place }: DrawnRow) => place.index ?? Math.round(place.top);

function finish(row: DrawnRow): DrawnRow {
  const texts = Object.entries(row.cells).flatMap(([key, text]) => (text ? `${key}\t${text}` : []));
  row.place.hash = hashOf(texts.sort().join('\t'));
  return row;
}

function boxOf([row]: Line): DOMRect {
  const box = row.getBoundingClientRect();
  return box.height === 0 && row.firstElementChild ? row.firstElementChild.getBoundingClientRect() : box;
}
