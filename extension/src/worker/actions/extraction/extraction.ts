import { CommandError } from '../../../protocol/failure';
import type { Batch, CollectionStatus, NextState, RowPlace } from '../../../protocol/page-calls/extraction';
import { DocumentGone, type PageDocument, type Target } from '../../documents';
import type { Action } from '../action';
import { clickOn } from '../click';
import { settle } from '../settle';
import { documentsInPlaceOf } from './choose';
import { forgetCursors, type Progress } from './progress';
import type { Rows } from './rows';

/** The part of the call's time that is kept for writing and sending the file. */
const RESERVE_MS = 4000;
const POLL_MS = 50;
/** How long a page with a spinner or a request in flight gets to bring more rows. */
const BUSY_TIMEOUT_MS = 10_000;
/** How long a page that shows no sign of work gets: after a press, at the end of a long list, and otherwise. */
const PRESS_TIMEOUT_MS = 3000;
const GROWTH_TIMEOUT_MS = 1000;
const IDLE_TIMEOUT_MS = 150;
/** How long the row that a cursor points at gets to be drawn again. */
const RESUME_TIMEOUT_MS = 3000;

/** `more` means that a cursor can go on. */
type Ending = 'finished' | 'more';

type ScanEnd = Batch['state'] | 'foreign' | 'repeated';

class OutOfTime extends Error {}

/** One call's work: reads the rows, presses `next`, and repeats until the rows, the room or the time run out. */
export class Extraction {
  /** The addresses of the documents that were read. */
  readonly urls = new Set<string>();
  /** What the page showed after the last row. */
  status?: CollectionStatus;
  presses = 0;
  readonly #stopAt: number;
  #document?: PageDocument;
  #growthTimeoutMs = 0;
  /** Whether the page said that it was the last, before the latest press. */
  #wasLastPage = false;

  constructor(
    private readonly action: Action,
    private readonly progress: Progress,
    private readonly rows: Rows,
  ) {
    const remainingMs = action.access.remainingMs();
    this.#stopAt = performance.now() + remainingMs - Math.min(RESERVE_MS, remainingMs / 3);
  }

  async run(): Promise<Ending> {
    try {
      const ending = await this.#readAll();
      if (ending === 'finished') this.#document?.sendCleanUp('restoreScroll');
      return ending;
    } catch (error) {
      if (error instanceof OutOfTime) return 'more';
      throw error;
    }
  }

  async #readAll(): Promise<Ending> {
    const { progress, rows } = this;
    if (progress.pressedAt === undefined) {
      const isResumed = progress.after !== undefined;
      const state = (await this.#find()) ? await this.#scan(progress.after, RESUME_TIMEOUT_MS) : 'lost';
      if (state !== 'end' && state !== 'more' && isResumed && rows.delivered.length === 0) {
        throw new CommandError(
          'invalid_argument',
          'The rows have changed since that cursor was made, so going on could lose or repeat some. Start again without it.',
        );
      }
      if (state !== 'end') return this.#endAt(state);
    }
    for (;;) {
      const ending = progress.pressedAt === undefined ? await this.#askForMore() : await this.#readAfterPress();
      if (ending) return ending;
    }
  }

  /** At the last row, presses `next` or waits for rows that scrolling loads. */
  async #askForMore(): Promise<Ending | undefined> {
    const { progress, rows } = this;
    let next = await this.#findNext();
    if (next.kind !== 'enabled') {
      const before = progress.rows;
      const state = await this.#awaitGrowth();
      if (state !== 'end') return this.#endAt(state);
      if (progress.rows > before) return undefined;
      next = await this.#findNext();
    }
    if (next.kind === 'unclear') return this.#giveUp('The next control could not be told from others on a later page.');
    if (next.kind !== 'enabled') return 'finished';
    if (rows.isFull) return 'more';
    await this.#press(next.target);
    return undefined;
  }

  async #awaitGrowth() {
    const { action, progress } = this;
    const before = progress.rows;
    await action.callAsInput(this.#current(), 'scrollPastRows');
    const start = performance.now();
    let seen = await this.#readStatus(0);
    const quietMs = Math.max(
      this.#growthTimeoutMs,
      seen?.mayGrow && seen.total !== progress.rows ? GROWTH_TIMEOUT_MS : IDLE_TIMEOUT_MS,
    );
    for (let isLast = false; ; ) {
      // The scan goes back up to its last row, which a virtual list above a tall footer no longer draws.
      const state = await this.#scan(progress.after, 0, true);
      if (state !== 'end' || progress.rows > before) {
        this.#growthTimeoutMs = Math.max(this.#growthTimeoutMs, GROWTH_TIMEOUT_MS, 2 * (performance.now() - start));
        return state;
      }
      if (isLast) return state;
      await action.callAsInput(this.#current(), 'scrollPastRows');
      const wait = await this.#awaitChange(seen?.fingerprint, start, quietMs);
      if (wait === 'busy') this.#doubt('The page was still loading after the last row.');
      isLast = wait !== 'changed';
      seen = this.status;
    }
  }

  async #press(target: Target): Promise<void> {
    const { action, progress } = this;
    const { fingerprint = 0, isLastPage = false } = (await this.#readStatus(0)) ?? {};
    this.#wasLastPage = isLastPage;
    this.#checkTime();
    forgetCursors(action.access.pageId);
    const { commitsAtStart, inputsSent } = action;
    // Settling is about this press, and not about the documents that earlier ones loaded.
    action.commitsAtStart = action.tab.loads.commits;
    action.loadsSince = performance.now();
    try {
      await clickOn(action, target).catch((error) => {
        if (!(error instanceof DocumentGone && action.inputsSent > inputsSent)) throw error;
      });
      await settle(action, Math.min(BUSY_TIMEOUT_MS, Math.max(this.#stopAt - performance.now(), 0)));
    } finally {
      action.commitsAtStart = commitsAtStart;
      if (action.inputsSent > inputsSent) {
        this.presses++;
        this.rows.beginPage();
        progress.pressedAt = fingerprint;
      }
    }
  }

  /** Reads what a press brought: rows after the last one, or other rows in place of all. */
  async #readAfterPress(): Promise<Ending | undefined> {
    const { progress, rows } = this;
    const start = performance.now();
    for (let seen = progress.pressedAt; ; seen = this.status?.fingerprint) {
      const wait = await this.#awaitChange(seen, start, PRESS_TIMEOUT_MS);
      if (!this.status || !(await this.#find()))
        return this.#giveUp('After next was pressed, the page no longer showed the table.');
      let state: ScanEnd = progress.after ? await this.#scan(progress.after, 0) : 'lost';
      if (progress.pressedAt !== undefined && state !== 'repeated' && wait === 'changed')
        state = await this.#scan(undefined, 0);
      if (progress.pressedAt === undefined || rows.hasOverflowed || state === 'foreign') {
        return state === 'end' ? undefined : this.#endAt(state);
      }
      if (wait === 'changed') continue;
      // A last press may find nothing more, and remove its control.
      const { kind } = await this.#findNext();
      const isOver =
        (kind === 'absent' || (kind === 'disabled' && !this.status.hasRows)) &&
        wait === 'quiet' &&
        !this.status.showsError;
      if (isOver && (state !== 'lost' || !this.status.hasRows)) return 'finished';
      if (this.status.total === progress.rows || (this.status.isLastPage && this.#wasLastPage)) return 'finished';
      if (state === 'repeated') return this.#endAt(state);
      return this.#giveUp('Pressing next brought no new rows, so it is not known whether there are more.');
    }
  }

  /** Reads to the end of the rows that the page has now, or until the call is full. */
  async #scan(after: RowPlace | undefined, waitMs: number, continues = false): Promise<ScanEnd> {
    const { action, progress, rows } = this;
    const document = this.#current();
    const start = { after, waitMs, fieldKinds: progress.fieldKinds };
    if (!continues) await action.callPage(document, 'beginScan', progress.collection.mark, start);
    for (let redraws = 0; ; ) {
      const batch = await action.callAsInput(this.#current(), 'scanRows', rows.wanted);
      if (rows.isForeign(batch)) return 'foreign';
      rows.add(batch);
      if (batch.state === 'end' && rows.dropIfRepeated()) return 'repeated';
      if (rows.hasOverflowed) return 'more';
      if (batch.state === 'end') return 'end';
      this.#checkTime();
      if (batch.state !== 'lost') continue;
      rows.dropHeld();
      // The page may have replaced the collection's element with another that has the same rows.
      const { ref } = progress.collection.mark;
      const isReplaced = redraws++ < 3 && (await this.#find()) && progress.collection.mark.ref !== ref;
      if (!isReplaced) return 'lost';
      const from = progress.pressedAt === undefined ? progress.after : after;
      await action.callPage(this.#current(), 'beginScan', progress.collection.mark, { ...start, after: from });
    }
  }

  /** Waits until the collection shows other rows than `fingerprint`, or has been idle for `quietMs`. */
  async #awaitChange(fingerprint: number | undefined, start: number, quietMs: number) {
    const { action } = this;
    for (let delayMs = 0, busyAt = start; ; delayMs = POLL_MS) {
      const status = await this.#readStatus(delayMs);
      const now = performance.now();
      const busyUntil = Math.max(
        action.tab.requests.busyUntil(action.traffic),
        action.tab.loads.busyUntil(action.loadsSince),
      );
      const isBusy = busyUntil > now || status?.isBusy;
      const hasChanged = status?.hasRows && status.fingerprint !== fingerprint;
      if (now > start + BUSY_TIMEOUT_MS + quietMs) return isBusy ? 'busy' : 'quiet';
      if (hasChanged) return 'changed';
      if (isBusy) busyAt = now;
      else if (now > Math.max(start + quietMs, busyAt + IDLE_TIMEOUT_MS)) return 'quiet';
      this.#checkTime();
    }
  }

  /** The call counts as an input, so that the requests which the page starts meanwhile are waited for. */
  async #readStatus(afterMs: number): Promise<CollectionStatus | undefined> {
    const { action, progress } = this;
    const read = async () => {
      if (!(await this.#find())) return void (await action.waitWhileBusy(() => Infinity, performance.now() + POLL_MS));
      return action.callAsInput(this.#current(), 'collectionStatus', progress.collection.mark, afterMs);
    };
    this.status = await read().catch((error) => (error instanceof DocumentGone ? undefined : Promise.reject(error)));
    return this.status;
  }

  /** Finds the collection in what its frame shows now. */
  async #find(): Promise<boolean> {
    const { action, progress } = this;
    for (const document of await documentsInPlaceOf(action, progress.collection.frameId)) {
      const mark = await action.callPage(document, 'findCollectionAgain', progress.collection.mark);
      if (!mark) continue;
      progress.collection = { frameId: document.frameId, mark };
      this.#document = document;
      for (const url of document.urls) this.urls.add(url);
      return true;
    }
    return false;
  }

  async #findNext(): Promise<{ kind: 'enabled'; target: Target } | Exclude<NextState, { kind: 'enabled' }>> {
    const { next, collection } = this.progress;
    if (!next) return { kind: 'absent' };
    for (const document of await documentsInPlaceOf(this.action, next.frameId)) {
      const state = await this.action.callPage(document, 'findNext', next.mark, collection.mark);
      if (state.kind === 'enabled') return { kind: 'enabled', target: { document, ref: state.ref } };
      if (state.kind !== 'absent') return state;
    }
    return { kind: 'absent' };
  }

  #current(): PageDocument {
    if (!this.#document) throw new DocumentGone();
    return this.#document;
  }

  #endAt(state: Exclude<ScanEnd, 'end'>): Ending {
    if (state === 'more') return 'more';
    const reasons = {
      lost: 'The rows changed while they were being read, so the rest were left out.',
      foreign: 'A later page had other columns, and was left out.',
      repeated: 'The page repeated rows that were already read, so it is not known whether there are more.',
    };
    return this.#giveUp(reasons[state]);
  }

  #giveUp(reason: string): Ending {
    this.#doubt(reason);
    return 'finished';
  }

  #doubt(reason: string): void {
    if (!this.progress.doubts.includes(reason)) this.progress.doubts.push(reason);
  }

  #checkTime(): void {
    if (performance.now() > this.#stopAt) throw new OutOfTime();
  }
}
