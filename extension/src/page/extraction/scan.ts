import type { Batch, RowPlace, ScannedRow, ScanStart } from '../../protocol/page-calls/extraction';
import { flatAncestors } from '../reading/flat-tree';
import { type Collection, isPositioned } from './collection';
import { type DrawnRow, DrawnRows } from './drawn-rows';
import { nextTask, paneOf, quietFrame, scrollPane, topOf } from './panes';

/** How long one call scrolls and reads. The worker checks the hold and the deadline between calls. */
const SLICE_MS = 400;
/** How long rows get to load. */
const LOADING_TIMEOUT_MS = 10_000;
/** How long rows get that may really be blank, or the last. */
const BLANK_TIMEOUT_MS = 3000;
const REDRAW_TIMEOUT_MS = 300;
const EXPANDER = '[aria-expanded=false]:is([aria-label^="expand row" i], [aria-label^="expand group" i])';
const STILL_LOADING = 'Some rows were still loading.';

/**
 * Reads a collection from top to bottom. Each step scrolls the last row that was read to the top of the pane, finds it
 * again among the rows that are then drawn, and takes those after it. So rows need no index and may be identical.
 */
export class Scan {
  readonly #drawn: DrawnRows;
  readonly #doubts = new Set<string>();
  /** What each element showed when it was last read. */
  readonly #shownBy = new WeakMap<Element, RowPlace>();
  readonly #filledColumns = new Set<string>();
  #last?: DrawnRow;
  /** The height of what covers the top of the pane, such as a sticky header. */
  #inset = 0;
  /** Whether rows have left the DOM. */
  #isVirtual = false;
  /** Whether the page reuses a row's element for another row. */
  #reusesElements = false;
  #hasBlankRows = false;
  /** When the page became quiet after the last scroll. Undefined while it may still be drawing. */
  #quietSince?: number;
  #needsScroll = true;

  constructor(
    private readonly collection: Collection,
    private readonly start: ScanStart,
  ) {
    this.#drawn = new DrawnRows(collection);
  }

  async take(limit: number): Promise<Batch> {
    const rows: ScannedRow[] = [];
    let state: Batch['state'] = 'more';
    for (const until = performance.now() + SLICE_MS; state === 'more' && rows.length < limit; ) {
      state = this.collection.root.isConnected ? await this.#step(rows, limit) : 'lost';
      if (performance.now() > until) break;
    }
    if (state === 'more') await this.#correctPlaces(rows.slice(-2), this.#pane());
    const { fieldKinds } = this.start;
    return { rows, state, fieldKinds, columns: this.collection.columns(), doubts: [...this.#doubts] };
  }

  async scrollPastRows(): Promise<void> {
    const pane = this.#pane();
    scrollPane(pane, { top: pane.scrollHeight });
    this.#needsScroll = true;
    await quietFrame(this.collection.root);
  }

  /** A cursor may point at these rows, which a list moves once it has measured the ones above. */
  async #correctPlaces(rows: ScannedRow[], pane: Element): Promise<void> {
    if (this.#reusesElements || !this.#last || !isPositioned(this.#last.element)) return;
    await quietFrame(this.collection.root);
    for (const [element] of this.collection.lines()) {
      const place = this.#shownBy.get(element);
      if (place && rows.some((row) => row.place === place))
        place.top = element.getBoundingClientRect().top - topOf(pane) + pane.scrollTop;
    }
  }

  #pane(): Element {
    const lines = this.#last?.element.isConnected ? [] : this.collection.lines();
    const row =
      lines[lines.length >> 1]?.[0] ?? (this.#last?.element.isConnected ? this.#last.element : this.collection.root);
    return paneOf(row, 'y') ?? document.documentElement;
  }

  async #step(taken: ScannedRow[], limit: number): Promise<Batch['state']> {
    const pane = this.#pane();
    const after = this.#last?.place ?? this.start.after;
    if (this.#needsScroll) {
      this.#needsScroll = false;
      this.#quietSince = undefined;
      const height = this.#last?.height ?? 0;
      const margin = this.#last ? Math.min(this.#inset, pane.clientHeight / 2 - height) : pane.clientHeight / 2;
      const hasMoved = scrollPane(pane, { top: after ? after.top - margin : -pane.scrollHeight });
      if (hasMoved) await (this.#last ? nextTask() : quietFrame(this.collection.root));
    }
    const drawn = await this.#drawn.read(pane, after?.line ?? 0);
    this.#reusesElements ||= drawn.some(({ element, place, height }) => {
      const earlier = this.#shownBy.get(element) ?? place;
      return Math.abs(earlier.top - place.top) > (earlier.hash === place.hash ? pane.clientHeight * 0.75 : height / 2);
    });
    if (this.#drawn.scrollsSideways) this.#quietSince ??= performance.now();
    const waitedMs = this.#quietSince === undefined ? -1 : performance.now() - this.#quietSince;
    const wait = async () => {
      await quietFrame(this.collection.root);
      this.#quietSince ??= performance.now();
      return 'more' as const;
    };

    const position = after ? this.#positionOf(after, drawn) : -1;
    const anchor = drawn[position];
    if (after && !anchor) return waitedMs < (this.#last ? BLANK_TIMEOUT_MS : this.start.waitMs) ? wait() : 'lost';
    if (anchor && after) {
      this.#isVirtual ||= anchor.place.line < after.line;
      this.#last = anchor;
    }
    const fresh = drawn.slice(position + 1).filter((row) => !(row.isBlank && !row.isLoading && isSpacer(row)));
    const [first] = fresh;
    if (!anchor && first) {
      // A virtual list that was scrolled may still be drawing its old rows.
      if (this.#startsLate(first, pane)) {
        if (waitedMs < BLANK_TIMEOUT_MS) return wait();
        this.#doubts.add('The first rows were not drawn.');
      }
      this.#inset = Math.max(first.place.top, 0);
    }

    // Only their positions tell identical rows apart, and a list may correct those with the next frame.
    const hasTwins = new Set(drawn.map(({ place }) => `${place.hash} ${place.index}`)).size < drawn.length;
    const waitsFor = fresh.map((row, i) =>
      Math.max(this.#waitMsFor(row, fresh[i - 1] ?? anchor, pane), hasTwins ? 0 : -1),
    );
    const unready = waitsFor.findIndex((ms) => waitedMs < ms);
    const ready = fresh.slice(0, unready < 0 ? undefined : unready);
    // Rows that are about to be drawn are worth a frame, which saves a step.
    if (ready.length > 0 && waitsFor[unready] !== 0) {
      for (const [i, row] of ready.entries()) if (taken.length < limit) this.#accept(row, waitsFor[i] ?? -1, taken);
      this.#needsScroll = true;
      return 'more';
    }
    if (first || waitedMs < 0) return wait();

    const blankPx = anchor ? this.#blankBelow(anchor, pane) : 0;
    const canScroll = pane.scrollTop + pane.clientHeight < pane.scrollHeight - 1;
    if (canScroll && blankPx > pane.clientHeight) {
      if (waitedMs < (this.#isVirtual ? LOADING_TIMEOUT_MS : BLANK_TIMEOUT_MS)) return wait();
      this.#doubts.add('The list has room for more rows, but scrolling drew none.');
    }
    const mayDrawMore = pane.scrollTop > 0 && anchor && blankPx > anchor.height * 0.9;
    return mayDrawMore && waitedMs < REDRAW_TIMEOUT_MS ? wait() : 'end';
  }

  /** Where the row that was read last is among the drawn rows, or -1. */
  #positionOf(after: RowPlace, drawn: DrawnRow[]): number {
    const distance = ({ place }: DrawnRow) => Math.abs(place.top - after.top) + Math.abs(place.left - after.left) / 100;
    const candidates = drawn
      .filter(({ place }) => place.index === after.index)
      .sort((a, b) => distance(a) - distance(b));
    const same = candidates.filter(({ place }) => place.hash === after.hash);
    const last = this.#last;
    const isInPlace = (row: DrawnRow) => after.index !== undefined || distance(row) < row.height / 2;
    // While the scan runs, a list may correct the heights that it had estimated, and values may update.
    const found = last
      ? (same.find((row) => !this.#reusesElements && row.element === last.element) ??
        same.find(isInPlace) ??
        candidates.find(
          (row) => isInPlace(row) && row.element === last.element && !same[0] && isMostlySame(row, last),
        ) ??
        (same.length === 1 ? same[0] : undefined))
      : (same.find(isInPlace) ?? same.find(({ place }) => place.line === after.line));
    return found ? drawn.indexOf(found) : -1;
  }

  #startsLate({ place, element }: DrawnRow, pane: Element): boolean {
    if (pane === document.scrollingElement && pane.scrollHeight <= pane.clientHeight) return false;
    const blankAbove =
      element.getBoundingClientRect().top - this.#ownBoxes(pane).reduce((top, box) => Math.min(top, box.top), Infinity);
    return place.top > pane.clientHeight && blankAbove > pane.clientHeight;
  }

  /** How long a row must have been waited for: -1 if it can be taken at once, and 0 if after a quiet frame. */
  #waitMsFor(row: DrawnRow, before: DrawnRow | undefined, pane: Element): number {
    if (row.isLoading) return this.#doubts.has(STILL_LOADING) ? REDRAW_TIMEOUT_MS : LOADING_TIMEOUT_MS;
    const { index, hash, top } = row.place;
    const mayBeVirtual = () => this.#isVirtual || index !== undefined || isPositioned(row.element);
    if (row.isBlank && !isSpacer(row) && mayBeVirtual()) {
      return this.#hasBlankRows ? REDRAW_TIMEOUT_MS : BLANK_TIMEOUT_MS;
    }
    // A grid also draws the focused row and pinned rows, wherever it is scrolled to.
    if (before && pane.scrollTop + pane.clientHeight < pane.scrollHeight - 1) {
      const gap = top - before.place.top - before.height;
      const follows = index !== undefined && index === (before.place.index ?? 0) + 1;
      const isApart =
        index === undefined
          ? gap > Math.max(row.height, before.height) && isPositioned(row.element)
          : Math.abs(gap) > row.height / 2;
      if (!follows && isApart && mayBeVirtual()) return BLANK_TIMEOUT_MS;
    }
    const earlier = this.#shownBy.get(row.element);
    const mayBeStale = earlier?.hash === hash && earlier.top !== top;
    if (mayBeStale) return REDRAW_TIMEOUT_MS / 3;
    const lacksCell = this.#filledColumns.values().some((key) => !row.cells[key]);
    const mayBeUnmeasured = index === undefined && before && Math.abs(top - before.place.top - before.height) > 1;
    return lacksCell || mayBeUnmeasured || !this.#last ? 0 : -1;
  }

  #accept(row: DrawnRow, waitedMs: number, taken: ScannedRow[]): void {
    const { cells, place, element } = row;
    this.#shownBy.set(element, place);
    if (row.isLoading) this.#doubts.add(STILL_LOADING);
    if (row.isBlank && waitedMs >= BLANK_TIMEOUT_MS) {
      this.#hasBlankRows = true;
      this.#doubts.add('Some rows stayed blank, and may not have loaded.');
    }
    if (
      (element.ariaExpanded === 'false' && this.collection.root.role === 'treegrid') ||
      element.querySelector(EXPANDER)
    ) {
      this.#doubts.add('Some rows are collapsed, and any rows in them were not read.');
    }
    for (const [key, text] of Object.entries(cells)) if (text) this.#filledColumns.add(key);
    this.#last = row;
    if (!(row.isLoading && Object.values(cells).filter(Boolean).length < 2)) taken.push({ cells, place });
  }

  /** The height of the empty space that the collection keeps below a row. */
  #blankBelow({ place, height }: DrawnRow, pane: Element): number {
    const bottom = this.#ownBoxes(pane).reduce((lowest, box) => Math.max(lowest, box.bottom), -Infinity);
    return bottom - (topOf(pane) - pane.scrollTop + place.top + height);
  }

  /** The boxes of the collection and of its ancestors in the pane that hold no other text. */
  #ownBoxes(pane: Element): { top: number; bottom: number }[] {
    const { root } = this.collection;
    const content = { top: topOf(pane) - pane.scrollTop, bottom: topOf(pane) - pane.scrollTop + pane.scrollHeight };
    if (flatAncestors(pane).some((each) => each === root)) return [content];
    const boxes = [];
    for (const each of flatAncestors(root)) {
      if (each === document.body) break;
      if (each === pane) return [...boxes, content];
      boxes.push(each.getBoundingClientRect());
      const siblings = [...(each.parentNode?.childNodes ?? [])];
      if (siblings.some((node) => node !== each && !(node instanceof Comment) && node.textContent?.trim())) break;
    }
    return boxes;
  }
}

/** Whether a blank row only takes up room, and is no record with empty values. */
function isSpacer({ cells, place, element }: DrawnRow): boolean {
  if (place.index !== undefined) return false;
  const keys = Object.keys(cells).length;
  return keys === 0 ? !isPositioned(element) : element.childElementCount < 2 || element.ariaHidden === 'true';
}

function isMostlySame(row: DrawnRow, earlier: DrawnRow): boolean {
  const entries = Object.entries(earlier.cells).filter(([, text]) => text);
  return earlier.isLoading || entries.filter(([key, text]) => row.cells[key] === text).length >= entries.length / 2;
}
