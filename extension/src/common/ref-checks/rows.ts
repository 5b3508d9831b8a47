// Decides whether a row still shows the same record. Lists reuse their rows' elements for other records.
import { isIdentifying, withoutStatus } from './counters';

/** How many texts after a row's name are compared. Later texts are a long card's body, which changes when edited. */
const TEXTS_AFTER_NAME = 4;

/** What a row shows. */
export interface Row {
  /** Its texts in order, apart from those on its buttons. */
  texts: string[];
  /** The texts on its buttons. */
  captions: string[];
  /** What its fields hold. */
  values: string[];
  /** The values of attributes such as `data-id`, by which pages commonly identify a record. */
  key: string;
}

/** A row, and all rows of its list. */
export interface ListedRow {
  row: Row;
  list: readonly Row[];
}

/**
 * A row is identified by its first text that no other row of the list has. Counters, clocks and statuses may change,
 * and texts may be added or removed, but no text may be replaced by other words.
 *
 * @param wasActedOn whether the agent's own input went to this row, which explains new numbers and values
 */
export function isSameRow(before: ListedRow, now: ListedRow, wasActedOn: boolean): boolean {
  const [was, is] = [before.row, now.row];
  if (was.key && is.key && was.key !== is.key) return false;
  if (isEqual(was.texts, is.texts) && isEqual(was.captions, is.captions) && isEqual(was.values, is.values)) return true;
  const hasOtherValues = valuesOf(was) !== valuesOf(is) && was.values.length > 0 && is.values.length > 0;
  if (hasOtherValues && hasMovedIn(valuesOf(is), before, now)) return false;

  const [textsThen, textsNow] = [textsOf(was), textsOf(is)];
  const removed = textsThen.filter((text) => !textsNow.includes(text) && !is.values.includes(text));
  // Highlighting splits the same text into other pieces.
  const hasSameText = removed.length === 0 || lettersOf(textsThen) === lettersOf(textsNow);
  if (hasSameText && !hasOtherValues) return true;
  const added = textsNow.filter((text) => !textsThen.includes(text));
  const hasMoved = (text: string) => hasMovedOut(text, before, now) || hasMovedIn(text, before, now);
  if ([...removed, ...added].some((text) => isIdentifying(text) && withoutStatus(text) === text && hasMoved(text)))
    return false;

  const reworded = removed.filter((text) => !added.some((other) => differsOnlyInCounters(text, other)));
  const name = textsThen.find((text) => isIdentifying(text) && isUniqueInList(text, before));
  const nameNow = name && textsNow.find((text) => withoutStatus(text) === withoutStatus(name));
  if (name && nameNow && isUniqueInList(nameNow, now)) {
    // The name may be only a date, a type or a sender, so also check that the texts near it were not replaced.
    const fresh = added.filter(
      (text) => isIdentifying(text) && !removed.some((other) => differsOnlyInCounters(text, other)),
    );
    const leading = textsThen.slice(0, textsThen.indexOf(name) + TEXTS_AFTER_NAME + 1);
    return fresh.length === 0 || !reworded.some((text) => isIdentifying(text) && leading.includes(text));
  }
  // The row has no unique name, so only its numbers and times distinguish it from the others.
  if (wasActedOn) return !removed.some(isIdentifying) && (hasOtherValues || !added.some(hasMoved));
  return !hasOtherValues && (removed.length === 0 || (before.list.length === 1 && reworded.length === 0));
}

/** Whether exactly one row of the list shows this text, ignoring counters and statuses. */
export function isUniqueInList(text: string, { list }: ListedRow): boolean {
  return countsIn(list).withoutStatus.get(withoutStatus(text)) === 1;
}

/** Whether a text has moved from another row into this row. */
export function hasMovedIn(text: string, before: ListedRow, now: ListedRow): boolean {
  const isNew = !textsOf(before.row).includes(text);
  return isNew && countsIn(before.list).exact.get(text) === 1 && countsIn(now.list).exact.get(text) === 1;
}

function hasMovedOut(text: string, before: ListedRow, now: ListedRow): boolean {
  return hasMovedIn(text, now, before);
}

/** The texts that identify a row. Button captions count only if the row has no other identifying text. */
function textsOf({ texts, captions }: Row): string[] {
  return texts.some(isIdentifying) ? texts : [...texts, ...captions];
}

function isEqual(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((text, i) => text === b[i]);
}

function lettersOf(texts: string[]): string {
  return texts.join('').replaceAll(' ', '');
}

function valuesOf({ values }: Row): string {
  return values.some(Boolean) ? `\n${values.join('\n')}` : '';
}

function differsOnlyInCounters(text: string, other: string): boolean {
  return withoutStatus(text) === withoutStatus(other) || (!isIdentifying(text) && !isIdentifying(other));
}

/** For each text, the number of rows in a list that show it. */
interface Counts {
  exact: Map<string, number>;
  withoutStatus: Map<string, number>;
}

const countsByList = new WeakMap<readonly Row[], Counts>();

function countsIn(list: readonly Row[]): Counts {
  const counts = countsByList.get(list) ?? {
    exact: countRowsByText(list, (row) => [...textsOf(row), valuesOf(row)].filter(Boolean)),
    withoutStatus: countRowsByText(list, (row) => textsOf(row).map(withoutStatus)),
  };
  countsByList.set(list, counts);
  return counts;
}

function countRowsByText(list: readonly Row[], textsIn: (row: Row) => string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const row of list) for (const text of new Set(textsIn(row))) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}
