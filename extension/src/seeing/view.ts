import { type Top, topDocument, topOf } from '../documents/top';
import type { Visit } from '../policy/visit';
import { hashOf } from '../protocol/hash';
import type { PageView, Snapshot } from '../protocol/wire';
import { changesSince } from './changes';
import { parseCursor, printCursor } from './cursor';
import { type Excerpt, excerptOf, matchesExcerptOf } from './excerpt';
import { outlineOf, type PageOutline } from './page-outline';
import { acrossNavigations, scopeOf } from './scope';
import { lastSight, noteShown, noteSight } from './sights';
import { budgetBeside } from './tokens';

export { read } from './read';
export { screenshot } from './screenshot';

/**
 * The page after an action: all of it, or what changed since the agent last saw it. The action has
 * happened, so a page that may not be read is told as such and is no error.
 */
export function viewOf(visit: Visit, extent: 'whole' | 'changes'): Promise<PageView> {
  return acrossNavigations(async () => {
    const top = await topOf(visit);
    if (top.kind !== 'inside') return withoutContent(visit, top);
    const page = await outlineOf(visit, await scopeOf(visit, top.document), 'brief');
    const before = extent === 'changes' ? lastSight(visit.pageId, page) : undefined;
    const budget = budgetBeside(page);
    const excerpt = (before && changesSince(before, page.lines, page.focus, budget)) ?? excerptOf(page.lines, budget);
    noteSight(visit.pageId, page, excerpt.picked);
    return viewWith(visit, page, excerpt);
  });
}

export function snapshot(command: Snapshot, visit: Visit): Promise<PageView> {
  return acrossNavigations(async () => {
    const top = await topDocument(visit);
    const cursor = command.cursor ? parseCursor(command.cursor, 'snapshot', top.documentId) : undefined;
    const { ref, find } = cursor ?? { ref: command.ref, find: command.find?.trim() || undefined };
    const scope = await scopeOf(visit, top, ref);
    const isPart = ref !== undefined || find !== undefined;
    const page = await outlineOf(visit, scope, isPart ? 'full' : 'brief');
    const budget = budgetBeside(page);
    const excerpt = find ? matchesExcerptOf(page.lines, find, budget, cursor) : excerptOf(page.lines, budget, cursor);
    if (isPart || cursor) noteShown(visit.pageId, page.lines, excerpt.picked);
    else noteSight(visit.pageId, page, excerpt.picked);
    return viewWith(visit, page, excerpt, { ref: scope.target?.ref, find });
  });
}

function viewWith(
  visit: Visit,
  page: PageOutline,
  { text, rest }: Excerpt,
  part?: Pick<Snapshot, 'ref' | 'find'>,
): PageView {
  return {
    pageId: visit.pageId,
    url: page.url,
    title: page.title,
    snapshot: text,
    nextCursor: rest && printCursor({ tool: 'snapshot', document: hashOf(page.documentId), ...rest, ...part }),
    needsPerson: page.wall,
  };
}

function withoutContent(visit: Visit, top: Exclude<Top, { kind: 'inside' }>): PageView {
  const { pageId } = visit;
  switch (top.kind) {
    case 'outside':
      return { pageId, url: top.origin, outsideIdentity: true };
    case 'error_page':
      return {
        pageId,
        url: top.origin,
        snapshot: '(The page did not load. Reload it or go elsewhere with browser_navigate.)',
      };
    case 'ungranted':
      return { pageId, url: top.origin, snapshot: '(This site is not allowed yet; browser_snapshot asks the person.)' };
  }
}
