// Counts and compares outlines in which one line stands for each unread item of a long list.

import type { Line } from '../../protocol/page-calls/reading';

export const isUnread = (line: Line | undefined) => line?.role === 'unread';

/** Returns a function that estimates how many lines a range would have if all its items were read. */
export function lineCounter(
  lines: readonly Line[],
): (start: number, end: number) => { count: number; isExact: boolean } {
  const read = lines.filter((line) => line.item && !isUnread(line));
  const linesPerItem = read.length / new Set(read.map(({ item }) => item?.id)).size || 1;
  return (start, end) => {
    const unread = lines.slice(start, end).filter(isUnread).length;
    return { count: end - start - unread + Math.round(unread * linesPerItem), isExact: unread === 0 };
  };
}

/**
 * Rewrites an earlier outline so that an item which only one of the two has read differs only if it has changed.
 * @param blankItems the items that turned out to have no line
 */
export function alignedWith(
  before: readonly Line[],
  now: readonly Line[],
  blankItems: readonly string[],
): readonly Line[] {
  if (!before.some(isUnread) && !now.some(isUnread)) return before;
  const blank = new Set(blankItems);
  const current = Map.groupBy(now, ({ item }) => item?.id);
  return before.flatMap((line, index) => {
    const { item } = line;
    const lines = (item && current.get(item.id)) ?? [];
    if (!item || !(isUnread(line) ? blank.has(item.id) || lines.length > 0 : isUnread(lines[0]))) return line;
    const isFirst = before[index - 1]?.item?.id !== item.id;
    return isFirst && lines[0]?.item?.revision === item.revision
      ? lines.map((each) => ({ ...each, inView: line.inView }))
      : [];
  });
}
