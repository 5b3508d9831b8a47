// Whether a row still stands for the same record. Lists reuse their rows' elements for other records.
import { canName, withoutStatus } from './counters';

/** Further on, a long card has its body, which changes as it is edited. */
const TEXTS_AFTER_NAME = 4;

/** What a row shows. */
export interface Row {
  /** Its texts in order, apart from those on its buttons. */
  texts: string[];
  /** The texts on its buttons. */
  captions: string[];
  /** What its fields hold. */
  values: string[];
  /** The attributes by which a page commonly identifies a record. */
  key: string;
}

/** A row, and the list that it is one of. */
export interface ListedRow {
  row: Row;
  list: readonly Row[];
}

/**
 * A row is known by the first text that no other row of its list has. Its counters, clocks and states may
 * change, and texts may come and go, but none may be replaced by other words.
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
  if ([...removed, ...added].some((text) => canName(text) && withoutStatus(text) === text && hasMoved(text)))
    return false;

  const reworded = removed.filter((text) => !added.some((other) => isRecount(text, other)));
  const name = textsThen.find((text) => canName(text) && isDistinct(text, before));
  const nameNow = name && textsNow.find((text) => withoutStatus(text) === withoutStatus(name));
  if (name && nameNow && isDistinct(nameNow, now)) {
    // The name may be only a date, a type or a sender, so no other words may have taken the place of the row's own.
    const fresh = added.filter((text) => canName(text) && !removed.some((other) => isRecount(text, other)));
    const leading = textsThen.slice(0, textsThen.indexOf(name) + TEXTS_AFTER_NAME + 1);
    return fresh.length === 0 || !reworded.some((text) => canName(text) && leading.includes(text));
  }
  // Without a name to go by, the numbers and times are what tells this row from the others.
  if (wasActedOn) return !removed.some(canName) && (hasOtherValues || !added.some(hasMoved));
  return !hasOtherValues && (removed.length === 0 || (before.list.length === 1 && reworded.length === 0));
}

/** Whether no other row shows this text, even with another count in it. */
export function isDistinct(text: string, { list }: ListedRow): boolean {
  return countsIn(list).withoutStatus.get(withoutStatus(text)) === 1;
}

/** Whether a text that another row showed is now this row's instead. */
export function hasMovedIn(text: string, before: ListedRow, now: ListedRow): boolean {
  const isNew = !textsOf(before.row).includes(text);
  return isNew && countsIn(before.list).exact.get(text) === 1 && countsIn(now.list).exact.get(text) === 1;
}

function hasMovedOut(text: string, before: ListedRow, now: ListedRow): boolean {
  return hasMovedIn(text, now, before);
}

/** A row whose only words are on its buttons is known by those. */
function textsOf({ texts, captions }: Row): string[] {
  return texts.some(canName) ? texts : [...texts, ...captions];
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

function isRecount(text: string, other: string): boolean {
  return withoutStatus(text) === withoutStatus(other) || (!canName(text) && !canName(other));
}

/** In how many rows of a list each text is. */
interface Counts {
  exact: Map<string, number>;
  withoutStatus: Map<string, number>;
}

const counted = new WeakMap<readonly Row[], Counts>();

function countsIn(list: readonly Row[]): Counts {
  const counts = counted.get(list) ?? {
    exact: tally(list, (row) => [...textsOf(row), valuesOf(row)].filter(Boolean)),
    withoutStatus: tally(list, (row) => textsOf(row).map(withoutStatus)),
  };
  counted.set(list, counts);
  return counts;
}

function tally(list: readonly Row[], textsIn: (row: Row) => string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const row of list) for (const text of new Set(textsIn(row))) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}
