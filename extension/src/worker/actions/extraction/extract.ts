import { namesOf } from '../../../common/extraction/columns';
import { toCsv } from '../../../common/extraction/csv';
import { mayHaveEcho } from '../../../common/secrets/echoes';
import { maskEchoes } from '../../../common/secrets/mask';
import { CommandError, isCode } from '../../../protocol/failure';
import type { CollectionStatus } from '../../../protocol/page-calls/extraction';
import type { Extract, ExtractedTable } from '../../../protocol/wire';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { watchPopups } from '../popups';
import { chooseCollection } from './choose';
import { Extraction } from './extraction';
import { type Progress, progressAt, saveProgress } from './progress';
import { Rows } from './rows';

/** Sends the rows of a table, grid or list to the relay as CSV. */
export async function extract(action: Action, command: Extract): Promise<ExtractedTable> {
  const { access } = action;
  const notes: string[] = [];
  const progress =
    command.cursor === undefined ? await begin(action, command, notes) : progressAt(access.pageId, command.cursor);
  if (command.next !== undefined && !progress.next) await addNext(action, command.next, progress);
  if (progress.next) {
    action.interceptChoosers();
    watchPopups(action);
  }
  const rows = new Rows(progress, command.maxRows);
  const extraction = new Extraction(action, progress, rows);
  const ending = await extraction.run().catch((error) => {
    // Rows from earlier pages could not be read again, so they are delivered with the reason for stopping.
    access.signal.throwIfAborted();
    if (!(error instanceof CommandError) || rows.delivered.length + extraction.presses === 0) throw error;
    notes.push(`Stopped early (${error.code}): ${error.message}`);
    return 'more';
  });
  const isFinished = ending === 'finished';
  const doubts = [...progress.doubts, ...(isFinished ? doubtsAtEnd(progress, extraction.status) : [])];
  const footer = isFinished && extraction.status?.footer;
  notes.push(...doubts, ...(footer ? [`The table's footer is not among the rows: ${footer}`] : []));

  const columns = namesOf(progress.columns);
  const table = [columns, ...rows.delivered.map((cells) => progress.columns.map(({ key }) => cells[key] ?? ''))];
  // A later page may have shown that a value on an earlier one is a secret.
  const secrets = await hiddenAt(...extraction.urls);
  const hasEcho = secrets.length > 0 && mayHaveEcho(table.flat().join('\n'), secrets);
  const masked = hasEcho ? table.map((row) => row.map((cell) => maskEchoes(cell, secrets))) : table;
  await access.sendFile(command.sink, new Blob([columns.length > 0 ? toCsv(masked) : '']));
  return {
    columns,
    rows: rows.delivered.length,
    complete: isFinished && doubts.length === 0,
    ...(!isFinished && { nextCursor: saveProgress(access.pageId, progress) }),
    ...(notes.length > 0 && { notes }),
  };
}

async function begin(action: Action, { ref }: Extract, notes: string[]): Promise<Progress> {
  const { document, mark, isOnlyOne } = await chooseCollection(action, ref);
  if (!isOnlyOne)
    notes.push(`Of several tables or lists, [ref=${mark.ref}] was read. If it is not the one you mean, give ref.`);
  void action.reportTarget(ref ?? '', 'extract', { document, ref: mark.ref });
  const earlier = (await action.callPage(document, 'collectionStatus', mark, 0))?.earlier;
  return {
    collection: { frameId: document.frameId, mark },
    columns: [],
    fieldKinds: {},
    earlierPages: [],
    page: { first: 0, all: 0, count: 0 },
    rows: 0,
    doubts: [],
    earlier,
  };
}

async function addNext(action: Action, next: string, progress: Progress): Promise<void> {
  const { document, ref } = await action.locate(next).catch((error) => {
    if (!(error instanceof CommandError && isCode(error, 'element_not_found', 'ambiguous_ref', 'stale_ref')))
      throw error;
    const advice = error.code === 'element_not_found' ? ' If this is the only page, leave next out.' : '';
    throw new CommandError(error.code, `About next:${advice} ${error.message}`);
  });
  const mark = await action.callPage(document, 'markNext', ref, progress.collection.mark);
  void action.reportTarget(next, 'press', { document, ref: mark.ref });
  progress.next = { frameId: document.frameId, mark };
}

/** Compares what was read with what the page says that it has. */
function doubtsAtEnd(progress: Progress, status: CollectionStatus | undefined): string[] {
  const { rows, columns, next, earlier, earlierPages } = progress;
  const { total, writtenTotal = rows, limit, later } = status ?? {};
  if (rows === 0 && columns.length === 0 && total !== 0) return ['No rows or columns could be read.'];
  if (limit === rows && (total ?? rows) <= rows) return [`The page seems to show only the first ${rows} rows.`];
  const isPaged = earlierPages.length > 0;
  // The total of a single page may count that page alone.
  if (total === rows && !(later && !next) && (isPaged || !earlier)) return [];
  return [
    total !== undefined && total > rows && `The page says that it has ${total} rows, and ${rows} were read.`,
    isPaged &&
      writtenTotal < rows &&
      `The page says that it has ${writtenTotal} rows, and ${rows} were read, so some may be repeated.`,
    total === -1 && !next && 'The page says that it does not know how many rows it has.',
    later && !next && `There seem to be more pages: ${later}. Give the control for the next page as next.`,
    later && next && `There may be more pages: ${later}.`,
    earlier && `Reading may not have begun on the first page, which showed ${earlier}.`,
  ].filter((doubt) => typeof doubt === 'string');
}
