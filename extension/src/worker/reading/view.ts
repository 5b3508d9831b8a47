import { hashOf } from '../../common/hash';
import { isCode } from '../../protocol/failure';
import type { Detail } from '../../protocol/page-calls/reading';
import type { PageMessage } from '../../protocol/page-calls/recipes';
import type { PageView, Read, Snapshot } from '../../protocol/wire';
import { readTimeoutFor } from '../documents/bounded-wait';
import type { PageAccess } from '../documents/page-access';
import { INTERSTITIALS, type TopFrame, topDocument, topOf } from '../documents/top';
import { changesSince } from './changes';
import { parseCursor, printCursor } from './cursor';
import { type Excerpt, excerptOf, matchesExcerptOf } from './excerpt';
import { lastOutline, markLinesShown, storeOutline } from './last-outlines';
import { outlineOf, type PageOutline } from './page-outline';
import { read as readDocument } from './read';
import { retryOnNavigation, type Scope, scopeOf } from './scope';
import { contentBudget } from './tokens';

export { screenshot } from './screenshot';

/** A view with more characters has content, so the page need not be asked whether it is still blank. */
const MAX_BLANK_VIEW_LENGTH = 200;

const messagesByAccess = new WeakMap<PageAccess, PageMessage[] | undefined>();

/** The page's messages at the time of this call's `viewOf`, which reads them without another call into the page. */
export function messagesSeenBy(access: PageAccess): PageMessage[] | undefined {
  return messagesByAccess.get(access);
}

/**
 * The page after an action: the whole outline, or what changed since the agent last saw it. The action has already
 * happened, so a page that may not be read is reported in the view instead of as an error.
 */
export function viewOf(access: PageAccess, extent: 'whole' | 'changes'): Promise<PageView> {
  return retryOnNavigation(async () => {
    const top = await topOf(access);
    if (top.kind !== 'inside') return withoutContent(access, top);
    const { page, excerpt } = await readWholePage(
      access,
      await scopeOf(access, top.document),
      true,
      (page) =>
        (extent === 'changes' ? changesIn(access, page) : undefined) ?? excerptOf(page.lines, contentBudget(page)),
    );
    storeOutline(access.pageId, page, excerpt.shownLineIndexes);
    messagesByAccess.set(access, page.messages);
    return viewWith(access, page, excerpt);
  });
}

/** The changes since the agent last saw the page, if known. Does not mark them as seen. */
export async function peekAtChanges(access: PageAccess): Promise<string | undefined> {
  const top = await topOf(access);
  if (top.kind !== 'inside') return undefined;
  return changesIn(access, await outlineOf(access, await scopeOf(access, top.document), 'partial'))?.text;
}

function changesIn(access: PageAccess, page: PageOutline): Excerpt | undefined {
  const before = lastOutline(access.pageId, page);
  return before && changesSince(before, page.lines, page.focus, contentBudget(page), page.blankItems);
}

/** Reads only as much of long lists as a reply should need, and all of them if the excerpt needs more. */
async function readWholePage(
  access: PageAccess,
  scope: Scope,
  withMessages: boolean,
  pick: (page: PageOutline) => Excerpt,
) {
  const readWith = async (detail: Detail) => {
    const page = await outlineOf(access, scope, detail, withMessages);
    return { page, excerpt: pick(page) };
  };
  const partial = await readWith('partial');
  return partial.excerpt.needsUnread ? readWith('brief') : partial;
}

export function snapshot(command: Snapshot, access: PageAccess): Promise<PageView> {
  return withPageState(access, snapshotDocument(command, access));
}

export function read(command: Read, access: PageAccess): Promise<PageView> {
  return withPageState(access, readDocument(command, access));
}

/** The page, if Chrome shows its sign-in prompt or a certificate warning in its place. */
export async function interstitialView(access: PageAccess): Promise<PageView | undefined> {
  const top = await topOf(access);
  return top.kind === 'error_page' && top.interstitial ? withoutContent(access, top) : undefined;
}

async function withPageState(access: PageAccess, pendingView: Promise<PageView>): Promise<PageView> {
  try {
    return await unsettledIfBlank(access, await pendingView);
  } catch (error) {
    const view = isCode(error, 'navigation_failed') && (await interstitialView(access));
    if (!view) throw error;
    return view;
  }
}

async function unsettledIfBlank(access: PageAccess, view: PageView): Promise<PageView> {
  if ((view.snapshot ?? view.markdown ?? '').length > MAX_BLANK_VIEW_LENGTH) return view;
  const isBlank = await retryOnNavigation(async () => (await topDocument(access)).call('awaitsContent'));
  return isBlank ? { ...view, settled: false } : view;
}

function snapshotDocument(command: Snapshot, access: PageAccess): Promise<PageView> {
  return retryOnNavigation(async () => {
    const top = await topDocument(access);
    const cursor = command.cursor ? parseCursor(command.cursor, 'snapshot', top.documentId) : undefined;
    const { ref, find } = cursor ?? { ref: command.ref, find: command.find?.trim() || undefined };
    const isPart = ref !== undefined || find !== undefined;
    const scope = await scopeOf(access, top.withTimeout(readTimeoutFor(access, isPart)), ref);
    if (!isPart && !cursor) {
      const { page, excerpt } = await readWholePage(access, scope, false, (page) =>
        excerptOf(page.lines, contentBudget(page)),
      );
      storeOutline(access.pageId, page, excerpt.shownLineIndexes);
      return viewWith(access, page, excerpt);
    }
    const page = await outlineOf(access, scope, isPart ? 'full' : 'brief');
    const budget = contentBudget(page);
    const excerpt = find ? matchesExcerptOf(page.lines, find, budget, cursor) : excerptOf(page.lines, budget, cursor);
    markLinesShown(access.pageId, page.lines, excerpt.shownLineIndexes);
    return viewWith(access, page, excerpt, { ref: scope.target?.ref, find });
  });
}

function viewWith(
  access: PageAccess,
  page: PageOutline,
  { text, rest }: Excerpt,
  part?: Pick<Snapshot, 'ref' | 'find'>,
): PageView {
  return {
    pageId: access.pageId,
    url: page.url,
    title: page.title,
    snapshot: text,
    nextCursor: rest && printCursor({ tool: 'snapshot', document: hashOf(page.documentId), ...rest, ...part }),
    needsPerson: page.wall,
  };
}

function withoutContent(access: PageAccess, top: Exclude<TopFrame, { kind: 'inside' }>): PageView {
  const { pageId } = access;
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
        access.refusalAt(top.origin)?.message ?? 'This site is not allowed yet; browser_snapshot asks the person.';
      return { pageId, url: top.origin, snapshot: `(${why})` };
    }
  }
}
