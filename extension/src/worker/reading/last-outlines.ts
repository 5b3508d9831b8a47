import { printNode } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';
import { MAX_PAGES } from '../../protocol/wire';
import type { SeenOutline } from './changes';
import type { PageOutline } from './page-outline';

/**
 * The last sight of the pages most recently looked at. Only the worker's memory holds them: without
 * one, an action's reply is the whole outline, which is longer but just as true.
 */
const sights = new Map<string, SeenOutline & { place: string }>();

/** The last sight of a page, unless it has navigated since. */
export function lastOutline(pageId: string, page: PageOutline): SeenOutline | undefined {
  const sight = sights.get(pageId);
  return sight?.place === placeOf(page) ? sight : undefined;
}

/** Makes this the sight that the next changes are told against. */
export function noteOutline(pageId: string, page: PageOutline, picked: ReadonlySet<number>): void {
  const earlier = lastOutline(pageId, page)?.shown;
  const shown = new Set([...picked].map((index) => printNode(page.lines[index] as Line)));
  if (earlier) for (const line of page.lines.map(printNode)) if (earlier.has(line)) shown.add(line);
  sights.delete(pageId);
  sights.set(pageId, { place: placeOf(page), lines: page.lines, shown, focus: page.focus });
  for (const oldest of sights
    .keys()
    .take(Math.max(sights.size - MAX_PAGES, 0))
    .toArray())
    sights.delete(oldest);
}

/** A part of the page was shown. Changes elsewhere are still to be told. */
export function noteShown(pageId: string, lines: readonly Line[], picked: ReadonlySet<number>): void {
  for (const index of picked) sights.get(pageId)?.shown.add(printNode(lines[index] as Line));
}

/** An application that changes its path or its `#/route` has navigated, although its document stays. */
function placeOf({ documentId, url }: PageOutline): string {
  return `${documentId} ${url.replace(/\?[^#]*|#(?![/!]).*/g, '')}`;
}
