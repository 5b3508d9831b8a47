import { CommandError } from '../../../protocol/failure';
import type { CollectionMark, Column, FieldKinds, NextMark, RowPlace } from '../../../protocol/page-calls/extraction';
import { Stored } from '../../state/stored';

const MAX_CURSORS = 20;

/** The rows that one press of `next` brought, as hashes. */
interface PageOfRows {
  first: number;
  all: number;
  count: number;
}

/** How far an extraction has come. It holds no row's text. */
export interface Progress {
  collection: { frameId: number; mark: CollectionMark };
  next?: { frameId: number; mark: NextMark };
  columns: Column[];
  fieldKinds: FieldKinds;
  /** The last row that was delivered. Absent if none of those that the page shows now was. */
  after?: RowPlace;
  /** Set from a press of `next` until its rows begin: the fingerprint of the rows that were shown before it. */
  pressedAt?: number;
  earlierPages: PageOfRows[];
  page: PageOfRows;
  /** The number of rows in all calls so far. */
  rows: number;
  /** Reasons why rows or cells may be missing. */
  doubts: string[];
  /** What showed, when the extraction began, that there are earlier pages. */
  earlier?: string;
}

const saved = new Stored<{ cursor: string; pageId: string; progress: Progress }[]>('session', 'extractions', []);

export function saveProgress(pageId: string, progress: Progress): string {
  const cursor = `x${crypto.randomUUID().slice(0, 13).replace('-', '')}`;
  saved.set([...saved.value, { cursor, pageId, progress }].slice(-MAX_CURSORS));
  return cursor;
}

export function progressAt(pageId: string, cursor: string): Progress {
  const found = saved.value.find((each) => each.cursor === cursor && each.pageId === pageId);
  if (found) return structuredClone(found.progress);
  throw new CommandError(
    'invalid_argument',
    'That cursor is not from browser_extract on this page, or the page has moved on since. Start again without it.',
  );
}

/** Call before `next` is pressed, after which the rows that a page's cursors point at may be gone. */
export function forgetCursors(pageId: string): void {
  const rest = saved.value.filter((each) => each.pageId !== pageId);
  if (rest.length < saved.value.length) saved.set(rest);
}
