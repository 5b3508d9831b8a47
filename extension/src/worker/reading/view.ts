import { hashOf } from '../../common/hash';
import { isCode } from '../../protocol/failure';
import type { PageView, Read, Snapshot } from '../../protocol/wire';
import { patienceFor } from '../documents/bounded-wait';
import type { Visit } from '../documents/page-access';
import { INTERSTITIALS, type Top, topDocument, topOf } from '../documents/top';
import { changesSince } from './changes';
import { parseCursor, printCursor } from './cursor';
import { type Excerpt, excerptOf, matchesExcerptOf } from './excerpt';
import { lastSight, noteShown, noteSight } from './last-outlines';
import { outlineOf, type PageOutline } from './page-outline';
import { read as readDocument } from './read';
import { acrossNavigations, scopeOf } from './scope';
import { budgetBeside } from './tokens';

export { screenshot } from './screenshot';

/** A look that gives more characters than this has found content, and the page need not be asked. */
const LONGEST_BLANK_VIEW = 200;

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

/** What has changed since the agent last saw the page, if that can be told. The next reply tells it again. */
export async function peekAtChanges(visit: Visit): Promise<string | undefined> {
  const top = await topOf(visit);
  if (top.kind !== 'inside') return undefined;
  const page = await outlineOf(visit, await scopeOf(visit, top.document), 'brief');
  const before = lastSight(visit.pageId, page);
  return before && changesSince(before, page.lines, page.focus, budgetBeside(page))?.text;
}

export function snapshot(command: Snapshot, visit: Visit): Promise<PageView> {
  return withPageState(visit, snapshotDocument(command, visit));
}

export function read(command: Read, visit: Visit): Promise<PageView> {
  return withPageState(visit, readDocument(command, visit));
}

/** The page, if Chrome shows its sign-in prompt or a certificate warning in its place. */
export async function interstitialView(visit: Visit): Promise<PageView | undefined> {
  const top = await topOf(visit);
  return top.kind === 'error_page' && top.interstitial ? withoutContent(visit, top) : undefined;
}

async function withPageState(visit: Visit, look: Promise<PageView>): Promise<PageView> {
  try {
    return await unsettledIfBlank(visit, await look);
  } catch (error) {
    const view = isCode(error, 'navigation_failed') && (await interstitialView(visit));
    if (!view) throw error;
    return view;
  }
}

async function unsettledIfBlank(visit: Visit, view: PageView): Promise<PageView> {
  if ((view.snapshot ?? view.markdown ?? '').length > LONGEST_BLANK_VIEW) return view;
  const isBlank = await acrossNavigations(async () => (await topDocument(visit)).call('awaitsContent'));
  return isBlank ? { ...view, settled: false } : view;
}

function snapshotDocument(command: Snapshot, visit: Visit): Promise<PageView> {
  return acrossNavigations(async () => {
    const top = await topDocument(visit);
    const cursor = command.cursor ? parseCursor(command.cursor, 'snapshot', top.documentId) : undefined;
    const { ref, find } = cursor ?? { ref: command.ref, find: command.find?.trim() || undefined };
    const isPart = ref !== undefined || find !== undefined;
    const scope = await scopeOf(visit, top.within(patienceFor(visit, isPart)), ref);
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
      if (top.interstitial) {
        const need = top.interstitial === 'login' ? { needsPerson: top.interstitial } : { prompt: top.interstitial };
        return { pageId, url: top.origin, snapshot: `(${INTERSTITIALS[top.interstitial]})`, ...need };
      }
      return {
        pageId,
        url: top.origin,
        snapshot: '(The page did not load. Reload it or go elsewhere with browser_navigate.)',
      };
    case 'ungranted': {
      const why =
        visit.refusalAt(top.origin)?.message ?? 'This site is not allowed yet; browser_snapshot asks the person.';
      return { pageId, url: top.origin, snapshot: `(${why})` };
    }
  }
}
