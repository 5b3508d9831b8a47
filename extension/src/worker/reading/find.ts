import { describeLine, parentsOf } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';

const ITEMS = new Set(['row', 'listitem', 'article', 'group', 'clickable', 'treeitem', 'form', 'dialog', 'alert']);
/** An item with more lines than this is a part of the page rather than a record. */
const MAX_ITEM_LINES = 15;
const MAX_CARD_LINES = 20;
const LINES_UNDER_HEADING = 8;

/** The lines that show a text. Case, spacing and the bars between cells do not matter. */
export function matchesOf(lines: readonly Line[], text: string): number[] {
  const wantedText = normalize(text);
  const where = (texts: string[]) => texts.flatMap((each, index) => (each.includes(wantedText) ? [index] : []));
  const contents = lines.map(({ name = '', value = '' }) => normalize(`${name} ${value}`));
  const direct = where(contents);
  if (direct.length > 0) return direct;
  const spanning = spanningMatches(contents, wantedText);
  return spanning.length > 0 ? spanning : where(lines.map((line) => normalize(describeLine(line))));
}

/** Each match with its row or item and its table's header, or else with its heading and neighbours. In page order. */
export function withSurroundings(lines: readonly Line[], matches: readonly number[]): number[] {
  const parents = parentsOf(lines);
  const ends = subtreeEnds(parents);
  const wantedIndexes = new Set<number>();
  const want = (from: number, to: number) => {
    for (let at = Math.max(from, 0); at < Math.min(to, lines.length); at++) wantedIndexes.add(at);
  };
  const isSmall = (at: number) => (ends[at] ?? 0) - at <= MAX_ITEM_LINES;
  const headings = headingsOf(lines, ends, parents);

  for (const match of matches) {
    let item = match;
    while (item >= 0 && !ITEMS.has(lines[item]?.role ?? '')) item = parents[item] ?? -1;
    const card = cardAround(lines, lines[match]?.card ? match : (parents[match] ?? -1));
    if (card) want(...card);
    if (item >= 0 && isSmall(item)) {
      want(item, ends[item] ?? 0);
      const header = (parents[item] ?? -1) + 1;
      if (lines[item]?.role === 'row' && lines[header]?.states?.includes('header')) want(header, ends[header] ?? 0);
    } else if (!card && lines[match]?.role === 'heading') {
      const following = lines.slice(match + 1, match + 1 + LINES_UNDER_HEADING);
      const next = following.findIndex(({ role }) => role === 'heading');
      want(match, match + 1 + (next < 0 ? following.length : next));
    } else if (!card) {
      want(match - 1, Math.max(match + 2, isSmall(match) ? (ends[match] ?? 0) : 0));
    }
    const heading = headings[match] ?? -1;
    if (heading >= 0) want(heading, isSmall(heading) ? (ends[heading] ?? 0) : heading + 1);
  }
  return [...wantedIndexes].sort((a, b) => a - b);
}

/** The run of lines that share a line's card, with their descendants, unless that is long. */
function cardAround(lines: readonly Line[], index: number): [from: number, to: number] | undefined {
  const { card, depth = 0 } = lines[index] ?? {};
  if (!card) return undefined;
  const belongs = (line?: Line) => line && (line.card === card || line.depth > depth);
  let [from, to] = [index, index + 1];
  for (let at = index - 1; belongs(lines[at]) && index - at <= MAX_CARD_LINES; at--) {
    if (lines[at]?.card === card) from = at;
  }
  while (belongs(lines[to]) && to - from <= MAX_CARD_LINES) to++;
  return to - from > MAX_CARD_LINES ? undefined : [from, to];
}

/** A sentence with a link in it takes several lines. */
function spanningMatches(contents: string[], wantedText: string): number[] {
  const texts = contents.map((content) => content.replaceAll(' ', ''));
  const joined = texts.join('');
  const needle = wantedText.replaceAll(' ', '');
  const matches: number[] = [];
  let start = needle ? joined.indexOf(needle) : -1;
  let end = 0;
  for (const [index, text] of texts.entries()) {
    end += text.length;
    if (start >= 0 && start < end && text) matches.push(index);
    while (start >= 0 && start + needle.length <= end) start = joined.indexOf(needle, start + needle.length);
  }
  return matches;
}

/** For each line, the index after its last descendant. */
function subtreeEnds(parents: number[]): number[] {
  const ends = parents.map((_, index) => index + 1);
  for (let index = parents.length - 1; index >= 0; index--) {
    const parent = parents[index] ?? -1;
    if (parent >= 0) ends[parent] = Math.max(ends[parent] ?? 0, ends[index] ?? 0);
  }
  return ends;
}

/** For each line, the last heading before it whose section it is still in, or -1. */
function headingsOf(lines: readonly Line[], ends: number[], parents: number[]): number[] {
  const open: number[] = [];
  const sectionEnd = (heading: number) => ends[parents[heading] ?? -1] ?? lines.length;
  return lines.map(({ role }, index) => {
    while (open.length > 0 && sectionEnd(open.at(-1) ?? 0) <= index) open.pop();
    if (role === 'heading') open.push(index);
    return open.at(-1) ?? -1;
  });
}

function normalize(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[\s|\\]+/g, ' ')
    .trim();
}
