import { diffArrays } from 'diff';
import { clip, describeLine, parentsOf, printNode } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';
import { pickLines, pluralize, printExcerpt } from './budget';
import type { Excerpt } from './excerpt';
import { alignedWith, isUnread } from './unread-items';

/** Beyond this the comparison takes long, and the whole outline says more. */
const MAX_EDITS = 1000;
const MOSTLY_NEW = 0.8;
const MAX_MOVED = 3;
const MAX_GONE_LISTED = 6;
const GONE_TOKENS = 400;

export const UNCHANGED = 'Nothing changed on the page that its outline shows.';
export const FOCUS_MOVED = 'Only the focus moved, to:';

/** A page as it was when an agent last saw it. */
export interface SeenOutline {
  lines: readonly Line[];
  /** Those of its lines that have been in a reply, as `printNode` gives them. */
  shownLines: Set<string>;
  focus?: string;
}

/** The lines that are new, changed, scrolled into view or gone. Undefined if the whole outline would serve better. */
export function changesSince(
  seen: SeenOutline,
  lines: readonly Line[],
  focus: string | undefined,
  budget: number,
  blankItems: readonly string[] = [],
): Excerpt | undefined {
  const before = { ...seen, lines: alignedWith(seen.lines, lines, blankItems) };
  const difference = compare(before.lines, lines);
  if (!difference || (difference.gone.length > 0 && difference.changed.length > lines.length * MOSTLY_NEW)) {
    return undefined;
  }
  // A sorted table's changed rows say nothing of its order, since those that kept their place are missing.
  if (movedOf(before.lines, lines, difference.changed).length > MAX_MOVED) return undefined;
  const revealed = lines.flatMap((line, index) =>
    line.inView && !before.shownLines.has(printNode(line)) ? [index] : [],
  );
  // If the viewport did not fit in one reply, its unshown lines are not reported until it scrolls.
  const wasInView = new Set(before.lines.filter((line) => line.inView).map(printNode));
  const wantedIndexes = new Set([
    ...difference.changed,
    ...cellsBefore(lines, difference.changed),
    ...neighboursOfMoved(before.lines, lines, difference.changed),
    ...revealed.filter((index) => !wasInView.has(printNode(lines[index] as Line))),
  ]);
  const priority = (index: number) =>
    isUnread(lines[index]) ? 3 : lines[index]?.modal ? 0 : lines[index]?.inView ? 1 : 2;
  const order = [...wantedIndexes].sort((a, b) => priority(a) - priority(b) || a - b);
  const shownLineIndexes = pickLines(lines, order, budget - GONE_TOKENS);

  const printed = printExcerpt(lines, shownLineIndexes, wantedIndexes);
  if (printed.length > 0 || difference.changed.length > 0)
    printed.unshift(difference.changed.length > 0 ? 'Changed:' : 'Now in view:');
  const left = order.filter((index) => !shownLineIndexes.has(index)).length;
  if (left > 0) printed.push(`(${pluralize(left, 'more line')} left out. Call browser_snapshot, with find or ref.)`);
  if (difference.gone.length > 0) printed.push(goneNote(before, difference.gone));
  if (printed.length === 0) {
    const focused = focus !== before.focus && focus && lines.find((line) => line.ref === focus);
    printed.push(focused ? `${FOCUS_MOVED}\n${printNode(focused)}` : UNCHANGED);
  }
  return { text: printed.join('\n'), shownLineIndexes };
}

/** Indexes of the new or changed lines of `after`, and of the lines of `before` that nothing took the place of. */
function compare(before: readonly Line[], after: readonly Line[]): { changed: number[]; gone: number[] } | undefined {
  const parts = diffArrays(keysOf(before), keysOf(after), { maxEditLength: MAX_EDITS });
  if (!parts) return undefined;
  const refs = new Set(after.map((line) => line.ref));
  const changed: number[] = [];
  const gone: number[] = [];
  let [old, now] = [0, 0];
  for (const [at, { added, removed, count: length }] of parts.entries()) {
    const from = (start: number) => Array.from({ length }, (_, i) => start + i);
    if (added) changed.push(...from(now));
    if (removed) {
      // A text that is followed by as many new lines of text was reworded rather than removed.
      const next = parts[at + 1];
      let reworded = next?.added ? after.slice(now, now + next.count).filter(isText).length : 0;
      const isGone = (line: Line) => !(line.ref && refs.has(line.ref)) && !(isText(line) && reworded-- > 0);
      gone.push(...from(old).filter((index) => isGone(before[index] as Line)));
    }
    if (!added) old += length;
    if (!removed) now += length;
  }
  // A text that is among the changed lines has only moved.
  const moved = new Set(changed.map((index) => after[index]?.value));
  return { changed, gone: gone.filter((index) => before[index]?.ref || !moved.has(before[index]?.value)) };
}

/** A row's line has only its first cells, so a change later in the row gets the preceding cells as context. */
function cellsBefore(lines: readonly Line[], changed: number[]): number[] {
  const parents = parentsOf(lines);
  return changed.flatMap((index) => {
    const row = parents[index] ?? -1;
    if (lines[row]?.role !== 'row') return [];
    let at = index - 1;
    while (at > row && !(parents[at] === row && lines[at]?.role === 'text')) at--;
    return at > row ? [at] : [];
  });
}

/** The outermost changed lines whose text is the same, which therefore only moved. */
function movedOf(before: readonly Line[], after: readonly Line[], changed: number[]): number[] {
  if (changed.length === 0) return [];
  const known = new Set(before.filter((line) => line.ref).map(printNode));
  const moved = new Set(changed.filter((index) => known.has(printNode(after[index] as Line))));
  const parents = parentsOf(after);
  const all = new Set(changed);
  return [...moved].filter((index) => !all.has(parents[index] ?? -1));
}

/** The siblings on both sides of each moved line, which show its new position. */
function neighboursOfMoved(before: readonly Line[], after: readonly Line[], changed: number[]): number[] {
  return movedOf(before, after, changed).flatMap((index) => {
    const line = after[index] as Line;
    return [-1, 1].flatMap((step) => {
      let at = index + step;
      while ((after[at]?.depth ?? -1) > line.depth) at += step;
      const neighbour = after[at];
      if (neighbour?.depth !== line.depth) return [];
      // A row may have all its words in its children.
      const isBare = !neighbour.name && !neighbour.value && (after[at + 1]?.depth ?? 0) > line.depth;
      return isBare ? [at, at + 1] : [at];
    });
  });
}

/** With its parent's ref, so that a card that moved to the next list differs although it kept its place in line. */
function keysOf(lines: readonly Line[]): string[] {
  const parents = parentsOf(lines);
  return lines.map((line, index) => `${lines[parents[index] ?? -1]?.ref} ${printNode(line)}`);
}

function isText({ role }: Line): boolean {
  return role === 'text' || role === 'options';
}

/** Names the outermost of the lines, without their refs, which are of no more use. */
function goneNote({ lines, shownLines }: SeenOutline, gone: number[]): string {
  const parents = parentsOf(lines);
  const all = new Set(gone);
  const outermost = gone.filter((index) => !all.has(parents[index] ?? -1)).map((index) => lines[index] as Line);
  const named = outermost.filter((line) => shownLines.has(printNode(line))).slice(0, MAX_GONE_LISTED);
  const others = outermost.length - named.length;
  const items = named.map((line) => clip(describeLine({ ...line, states: [] }), 50));
  return `Gone: ${[...items, ...(others > 0 ? [pluralize(others, named.length > 0 ? 'other' : 'line')] : [])].join('; ')}`;
}
