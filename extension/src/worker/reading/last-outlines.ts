import { printNode } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';
import { MAX_PAGES } from '../../protocol/wire';
import type { SeenOutline } from './changes';
import type { PageOutline } from './page-outline';

/**
 * The last outline of each recently read page, in memory only. Without one, an action replies with the whole outline.
 */
const outlines = new Map<string, SeenOutline & { route: string }>();

/** The last outline of a page, unless it has navigated since. */
export function lastOutline(pageId: string, page: PageOutline): SeenOutline | undefined {
  const outline = outlines.get(pageId);
  return outline?.route === routeOf(page) ? outline : undefined;
}

/** Saves the outline that later changes are compared with. */
export function noteOutline(pageId: string, page: PageOutline, picked: ReadonlySet<number>): void {
  const earlier = lastOutline(pageId, page)?.shown;
  const shown = new Set([...picked].map((index) => printNode(page.lines[index] as Line)));
  if (earlier) for (const line of page.lines.map(printNode)) if (earlier.has(line)) shown.add(line);
  outlines.delete(pageId);
  outlines.set(pageId, { route: routeOf(page), lines: page.lines, shown, focus: page.focus });
  for (const oldest of outlines
    .keys()
    .take(Math.max(outlines.size - MAX_PAGES, 0))
    .toArray())
    outlines.delete(oldest);
}

/** Records that part of the page was shown. Changes elsewhere remain unreported. */
export function noteShown(pageId: string, lines: readonly Line[], picked: ReadonlySet<number>): void {
  for (const index of picked) outlines.get(pageId)?.shown.add(printNode(lines[index] as Line));
}

/** An application that changes its path or its `#/route` has navigated, although its document stays. */
function routeOf({ documentId, url }: PageOutline): string {
  return `${documentId} ${url.replace(/\?[^#]*|#(?![/!]).*/g, '')}`;
}
