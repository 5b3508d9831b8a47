// Chooses and prints the part of an outline that one reply holds.

import { printLine } from '../../common/outline-line';
import { MASK, MASKED_NOT_SEARCHED } from '../../common/secrets/mask';
import type { Line } from '../../protocol/page-calls/reading';
import { describeCount, pickLines, pluralize, printExcerpt, printWithGaps } from './budget';
import { type Anchor, anchorAt, type Cursor, indexOf } from './cursor';
import { matchesOf, withSurroundings } from './find';
import { isUnread, lineCounter } from './unread-items';

type Range = Pick<Cursor, 'from' | 'until'>;

export interface Excerpt {
  text: string;
  /** The indexes of the lines in it. */
  shownLineIndexes: ReadonlySet<number>;
  rest?: Range;
  /** The excerpt ends early, at an item that was not read. */
  needsUnread?: boolean;
}

/** Picks an open modal, then the viewport, then the rest, wrapping round to the top. With `range`, resumes there. */
export function excerptOf(lines: readonly Line[], budget: number, range?: Range): Excerpt {
  if (lines.length === 0) return { text: '(Nothing is shown here.)', shownLineIndexes: new Set() };
  const texts = range ? anchorTextsOf(lines) : [];
  const isModal = lines[0]?.modal === true;
  const start = range ? indexOf(range.from, texts) : isModal ? 0 : viewportStart(lines);
  const end = range ? endOf(range.until, texts) : start;
  const order = range && start === end ? [] : rotation(lines.length, start, end);
  const first = range ? [] : order.filter((index) => lines[index]?.modal || lines[index]?.inView);
  const shownLineIndexes = pickLines(lines, [...first, ...order], budget);

  const printed = printWithGaps(lines, shownLineIndexes);
  if (isModal && !range) printed.unshift('(A modal dialog is open, and comes first. The rest is behind it.)');
  const next = order.find((index) => !shownLineIndexes.has(index));
  if (next === undefined) return { text: printed.join('\n'), shownLineIndexes };
  printed.push(
    `(${shownLineIndexes.size} of ${describeCount(lineCounter(lines)(0, lines.length))}. For the rest, call browser_snapshot with find, ref or cursor.)`,
  );
  const until = end % lines.length === 0 ? undefined : anchorOf(lines, end);
  return {
    text: printed.join('\n'),
    shownLineIndexes,
    rest: { from: anchorOf(lines, next), until },
    needsUnread: isUnread(lines[next]),
  };
}

const isDrawnInPart = ({ role, value, states = [] }: Line) =>
  [...states, role === 'note' ? value : ''].some((state) => / drawn\b/.test(state ?? ''));

/** The matches of a text with their surroundings, from the top or from where a cursor left off. */
export function matchesExcerptOf(lines: readonly Line[], text: string, budget: number, range?: Range): Excerpt {
  const matches = matchesOf(lines, text);
  if (matches.length === 0) {
    const advice = lines.some(isDrawnInPart)
      ? 'A list or an editor here may be drawn only in part, and the rest was not searched.'
      : 'Try fewer words. What a page loads only as it scrolls needs browser_scroll first.';
    const masks = lines.some((line) => printLine(line).includes(MASK)) ? ` ${MASKED_NOT_SEARCHED}` : '';
    return { text: `No match in ${pluralize(lines.length, 'line')}.${masks} ${advice}`, shownLineIndexes: new Set() };
  }
  const start = range ? indexOf(range.from, anchorTextsOf(lines)) : 0;
  const wanted = withSurroundings(lines, matches).filter((index) => index >= start);
  const shownLineIndexes = pickLines(lines, wanted, budget);
  const printed = [
    `${pluralize(matches.length, 'match', 'matches')}:`,
    ...printExcerpt(lines, shownLineIndexes, new Set(wanted)),
  ];
  const next = wanted.find((index) => !shownLineIndexes.has(index));
  if (next === undefined) return { text: printed.join('\n'), shownLineIndexes };
  const left = matches.filter((index) => index >= next).length;
  printed.push(`(${left} more left out. Narrow find, or go on with cursor.)`);
  return { text: printed.join('\n'), shownLineIndexes, rest: { from: anchorOf(lines, next) } };
}

function anchorOf(lines: readonly Line[], index: number): Anchor {
  return anchorAt(lineCounter(lines)(0, index).count, anchorTextOf(lines, index));
}

/** A line of a long list is known by its place in its item, since the number of lines before it is only estimated. */
function anchorTextOf(lines: readonly Line[], index: number): string {
  const line = lines[index] as Line;
  if (!line.item) return printLine(line);
  let start = index;
  while (lines[start - 1]?.item?.id === line.item.id) start--;
  return `${line.item.id} ${index - start}`;
}

function anchorTextsOf(lines: readonly Line[]): string[] {
  return lines.map((_, index) => anchorTextOf(lines, index));
}

function endOf(until: Anchor | undefined, texts: string[]): number {
  return until ? indexOf(until, texts) : texts.length;
}

/** From `start` up to `end`, round the end if need be. All of them if the two are the same. */
function rotation(length: number, start: number, end: number): number[] {
  return Array.from({ length: end > start ? end - start : length - start + end }, (_, i) => (start + i) % length);
}

/** Where the longest run of lines in view starts. Fixed bars are in view wherever the page is scrolled to. */
function viewportStart(lines: readonly Line[]): number {
  let best = { start: 0, length: 0 };
  let start = 0;
  for (const [index, line] of lines.entries()) {
    if (!line.inView) start = index + 1;
    else if (index + 1 - start > best.length) best = { start, length: index + 1 - start };
  }
  return best.start;
}
