import { printNode } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';
import { MAX_PAGES, type Wall } from '../../protocol/wire';
import type { SeenOutline } from './changes';
import type { PageOutline } from './page-outline';

/**
 * The last outline of each recently read page, in memory only. Without one, an action replies with the whole outline.
 */
const outlines = new Map<string, SeenOutline & { route: string; wall?: Wall }>();

/** The last outline of a page, unless it has navigated since. */
export function lastOutline(pageId: string, page: PageOutline): SeenOutline | undefined {
  const outline = outlines.get(pageId);
  return outline?.route === routeOf(page) ? outline : undefined;
}

/** Saves the outline that later changes are compared with. */
export function storeOutline(pageId: string, page: PageOutline, shownLineIndexes: ReadonlySet<number>): void {
  const earlier = lastOutline(pageId, page)?.shownLines;
  const shownLines = new Set([...shownLineIndexes].map((index) => printNode(page.lines[index] as Line)));
  if (earlier) for (const line of page.lines.map(printNode)) if (earlier.has(line)) shownLines.add(line);
  outlines.delete(pageId);
  outlines.set(pageId, { route: routeOf(page), lines: page.lines, shownLines, focus: page.focus, wall: page.wall });
  for (const oldest of outlines
    .keys()
    .take(Math.max(outlines.size - MAX_PAGES, 0))
    .toArray())
    outlines.delete(oldest);
}

/** What the agent last saw of a page, and a way back to it after outlines that the agent will not see. */
export function rememberOutline(pageId: string): { wall?: Wall; restore(): void } {
  const outline = outlines.get(pageId);
  return { wall: outline?.wall, restore: () => (outline ? outlines.set(pageId, outline) : outlines.delete(pageId)) };
}

/** Records that part of the page was shown. Changes elsewhere remain unreported. */
export function markLinesShown(pageId: string, lines: readonly Line[], shownLineIndexes: ReadonlySet<number>): void {
  for (const index of shownLineIndexes) outlines.get(pageId)?.shownLines.add(printNode(lines[index] as Line));
}

/** An application that changes its path or its `#/route` has navigated, although its document stays. */
function routeOf({ documentId, url }: PageOutline): string {
  return `${documentId} ${url.replace(/\?[^#]*|#(?![/!]).*/g, '')}`;
}
