import { mergeColumns } from '../../../common/extraction/columns';
import { hashOf } from '../../../common/hash';
import type { Batch, RowPlace, ScannedRow } from '../../../protocol/page-calls/extraction';
import type { Progress } from './progress';

/** These keep a call's file within the relay's limit, and its rows within the worker's memory. */
const MAX_ROWS = 100_000;
const MAX_CHARACTERS = 6_000_000;

/** The rows of one call. Rows that may repeat an earlier page are held back until that is known. */
export class Rows {
  readonly delivered: Record<string, string>[] = [];
  /** Whether a row was seen that the call had no room for. */
  hasOverflowed = false;
  #held: ScannedRow[] = [];
  #characters = 0;
  readonly #maxRows: number;
  /** Columns that earlier calls delivered keep their positions. */
  readonly #fixedColumns: number;

  constructor(
    private readonly progress: Progress,
    maxRows = MAX_ROWS,
  ) {
    this.#maxRows = Math.min(maxRows, MAX_ROWS);
    this.#fixedColumns = progress.columns.length;
  }

  get isFull(): boolean {
    return this.delivered.length >= this.#maxRows || this.#characters > MAX_CHARACTERS;
  }

  /** How many rows to ask for. One more than fit shows whether there are more. */
  get wanted(): number {
    return this.#maxRows - this.delivered.length + 1;
  }

  /** Whether a batch has other columns than the rows so far, and so belongs to another collection. */
  isForeign({ columns, rows }: Batch): boolean {
    const known = new Map(this.progress.columns.map(({ key, name }) => [key, name]));
    if (known.size === 0 || rows.length === 0) return false;
    if (this.progress.collection.mark.items) return !columns.some(({ key }) => key !== 'link' && known.has(key));
    // A grid draws the header of a group of columns only while part of it is in view.
    const differ = (a = '', b = '') => a !== '' && b !== '' && !a.endsWith(b) && !b.endsWith(a);
    return columns.some(({ key, name }) => differ(known.get(key), name));
  }

  add({ rows, columns, fieldKinds, doubts }: Batch): void {
    const { progress } = this;
    progress.fieldKinds = fieldKinds;
    progress.doubts = [...new Set([...progress.doubts, ...doubts])];
    if (rows.length > 0 || progress.columns.length === 0) mergeColumns(progress.columns, columns, this.#fixedColumns);
    this.#held = this.#held.concat(rows);
    const [first] = this.#held;
    const mayRepeat =
      first &&
      progress.page.count === 0 &&
      progress.earlierPages.some((page) => page.first === hashAfter(0, first.place) && page.count >= this.#held.length);
    if (!mayRepeat) this.#release();
  }

  /** Call at the end of the rows that the page shows. True if they were an earlier page's, which are then dropped. */
  dropIfRepeated(): boolean {
    const held = this.#held;
    const all = held.reduce((hash, { place }) => hashAfter(hash, place), 0);
    const isRepeated = this.progress.earlierPages.some((page) => page.all === all && page.count === held.length);
    if (isRepeated) this.#held = [];
    else this.#release();
    return isRepeated;
  }

  /** Drops the rows that are held back, so that they can be read again. */
  dropHeld(): void {
    this.#held = [];
  }

  beginPage(): void {
    const { progress } = this;
    if (progress.page.count > 0) progress.earlierPages.push(progress.page);
    progress.page = { first: 0, all: 0, count: 0 };
  }

  #release(): void {
    const { progress } = this;
    const { page } = progress;
    for (const { cells, place } of this.#held) {
      this.hasOverflowed ||= this.isFull;
      if (this.hasOverflowed) break;
      this.delivered.push(cells);
      for (const text of Object.values(cells)) this.#characters += text.length + 1;
      page.all = hashAfter(page.all, place);
      if (page.count++ === 0) page.first = page.all;
      progress.rows++;
      progress.after = place;
      progress.pressedAt = undefined;
    }
    this.#held = [];
  }
}

const hashAfter = (hash: number, row: RowPlace) => hashOf(`${hash} ${row.hash} ${row.index}`);
