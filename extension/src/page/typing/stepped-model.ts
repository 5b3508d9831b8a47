// Reads and selects text through a cursor, by moving it and measuring what it has selected.

import type { Cursor, Move, TextModel } from './types';

/** The page is frozen while the cursor moves. */
const SEEK_TIMEOUT_MS = 3000;
/** A shorter distance is covered by characters, which do not depend on the layout. */
const MIN_LINE_STEP_LENGTH = 200;
/** Used until a step has been measured. */
const ASSUMED_LINES_PER_PAGE = 50;

export function steppedModel(cursor: Cursor): TextModel {
  let text = '';
  let linesPerPage = ASSUMED_LINES_PER_PAGE;

  const between = (one: number, other: number) => text.slice(Math.min(one, other), Math.max(one, other));
  const linesIn = (part: string) => part.split('\n').length - 1;

  /** The text from the caret to one end. Collapsing the selection takes the caret back. */
  function textTo(end: 'start' | 'end'): string {
    cursor.move(end, true);
    const part = cursor.selectedText();
    if (part !== '') cursor.move(end === 'start' ? 'forward' : 'back', false);
    return part;
  }

  /** The longest steps that do not pass the target, as far as the text tells. Wrapping makes them shorter. */
  function stepsOver(part: string, isForward: boolean): [Move, count: number] {
    const lines = part.length < MIN_LINE_STEP_LENGTH ? 0 : linesIn(part) - 1;
    if (lines > linesPerPage) return [isForward ? 'pageDown' : 'pageUp', Math.floor(lines / linesPerPage)];
    if (lines > 0) return [isForward ? 'down' : 'up', lines];
    return [isForward ? 'forward' : 'back', [...new Intl.Segmenter().segment(part)].length];
  }

  /** Moves the caret from `from` to `target`, or else the end of a selection that starts at `from`. */
  function seek(from: number, target: number, selects: boolean): void {
    const until = performance.now() + SEEK_TIMEOUT_MS;
    const visited = new Set<number>();
    // A folded region sends the cursor back and forth.
    for (let at = from; at !== target && !visited.has(at) && performance.now() < until; ) {
      visited.add(at);
      const [move, count] = stepsOver(between(at, target), at < target);
      for (let step = 0; step < count && performance.now() < until; step++) cursor.move(move, selects);
      const reached = selects ? from + cursor.selectedText().length : textTo('start').length;
      if (move.startsWith('page')) linesPerPage = Math.max(linesIn(between(at, reached)) / count, 1);
      at = reached;
    }
  }

  return {
    read() {
      const { length } = cursor.selectedText();
      if (length > 0) cursor.move('back', false);
      const before = textTo('start');
      text = before + textTo('end');
      const start = before.length;
      seek(start, start + length, true);
      return { text, selection: { start, end: start + cursor.selectedText().length } };
    },
    select({ start, end }) {
      const isNearStart = start < text.length / 2;
      cursor.move(isNearStart ? 'start' : 'end', false);
      seek(isNearStart ? 0 : text.length, start, false);
      seek(start, end, true);
    },
  };
}
