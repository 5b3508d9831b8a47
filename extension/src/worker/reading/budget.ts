import { parentsOf, printLine } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';
import { estimateTokens } from './tokens';
import { isUnread, lineCounter } from './unread-items';

/** The token cost of a "lines left out" note. */
const GAP_TOKENS = 8;

/**
 * Takes the wanted lines in the order given, each with its ancestors, until the budget is spent.
 * The first is always taken, so that a cursor always moves on. An unread item is never taken.
 */
export function pickLines(lines: readonly Line[], wanted: Iterable<number>, budget: number): Set<number> {
  const parents = parentsOf(lines);
  const shownLineIndexes = new Set<number>();
  let spent = 0;
  for (const index of wanted) {
    if (isUnread(lines[index])) break;
    const needed: number[] = [];
    for (let at = index; at >= 0 && !shownLineIndexes.has(at); at = parents[at] ?? -1) needed.push(at);
    for (const at of needed) {
      const followsGap = at > 0 && !shownLineIndexes.has(at - 1) && !needed.includes(at - 1);
      spent += estimateTokens(`${printLine(lines[at] as Line)}\n`) + (followsGap ? GAP_TOKENS : 0);
    }
    if (spent > budget && shownLineIndexes.size > 0) break;
    for (const at of needed) shownLineIndexes.add(at);
  }
  return shownLineIndexes;
}

/** The shown lines in the page's order, with a note in place of each run of others. */
export function printWithGaps(lines: readonly Line[], shownLineIndexes: ReadonlySet<number>): string[] {
  const printed: string[] = [];
  const countLines = lineCounter(lines);
  let next = 0;
  for (const index of [...inOrder(shownLineIndexes), lines.length]) {
    if (index > next) printed.push(`(${describeCount(countLines(next, index))} left out)`);
    const line = lines[index];
    if (line) printed.push(printLine(line));
    next = index + 1;
  }
  return printed;
}

/** The shown lines in the page's order, without the ancestors that only nest them. */
export function printExcerpt(
  lines: readonly Line[],
  shownLineIndexes: ReadonlySet<number>,
  wanted: ReadonlySet<number>,
): string[] {
  const open: number[] = [];
  return inOrder(shownLineIndexes).flatMap((index) => {
    const line = lines[index] as Line;
    while ((open.at(-1) ?? -1) >= line.depth) open.pop();
    if (!wanted.has(index) && !givesContext(line)) return [];
    return printLine({ ...line, depth: open.push(line.depth) - 1 });
  });
}

function givesContext({ role, name, value }: Line): boolean {
  return Boolean(name || value) || /^(row|dialog|alertdialog|alert|iframe|listbox|menu)$/.test(role);
}

function inOrder(indexes: ReadonlySet<number>): number[] {
  return [...indexes].sort((a, b) => a - b);
}

export function describeCount({ count, isExact }: { count: number; isExact: boolean }): string {
  return `${isExact ? '' : 'about '}${pluralize(count, 'line')}`;
}

export function pluralize(n: number, noun: string, plural = `${noun}s`): string {
  return `${n} ${n === 1 ? noun : plural}`;
}
