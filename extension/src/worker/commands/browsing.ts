import { CommandError, isCode } from '../../protocol/failure';
import {
  type Close,
  MAX_PAGES,
  type Navigate,
  type Open,
  type PageCommand,
  type PagesResult,
  type PageView,
  type Prepare,
  type Results,
  type Resume,
} from '../../protocol/wire';
import type { ActionObserver } from '../actions/action';
import { perform } from '../actions/perform';
import type { PageAccess } from '../documents/page-access';
import { findHandoffPage, isAt, isSameUrl } from '../handoff/find-page';
import type { Page } from '../policy/pages';
import { recorder } from '../recipes/recording';
import { review } from '../recipes/review';
import { refusalOf } from '../state/grants';
import { mayUse, ownPage } from '../state/guard';
import { handoffOfPage, makeMove } from '../state/handoffs';
import { isHeld } from '../state/holds';
import { addPage, pagesOf, updatePage } from '../state/pages';
import { runProgressOf } from '../state/recipe-runs';
import { identityCovers, identityOrigin } from '../state/workspace';
import { createTab, groupTab } from '../windows/agent-tabs';
import { closePage } from '../windows/end-page';
import { currentUrl, summaryOf } from '../windows/page-summary';
import { requireSiteGrant, runQueued, runUnqueued } from './page-queue';
import type { RunningCall } from './running';

export async function openPage(call: RunningCall, { identityId, url }: Omit<Open, 'type'>): Promise<PageView> {
  const { agentId } = call.scope;
  await requireDestination(call, identityId, url);
  const tabId = await createTab('about:blank', false);
  const page = addPage({ tabId, agentId, identityId });
  try {
    if (pagesOf(agentId).length > MAX_PAGES) {
      throw new CommandError('rate_limited', `You have ${MAX_PAGES} pages, the most allowed. Close one first.`);
    }
    const grouped = groupTab(tabId, agentId);
    const first = { type: 'navigate', pageId: page.id, url } as const;
    const view = await runQueued(call, page, (access) =>
      access.requireGrant(url).then(() => perform(first, access, recorder)),
    );
    await grouped;
    return recordUrls(page, view, url);
  } catch (error) {
    // The agent never learns this page's id, so nobody else would close it.
    if (page.wasHeld) throw error;
    // Otherwise the closing would stop the call, and hide why it failed.
    call.scope.pageId = undefined;
    await closePage(page);
    throw error;
  }
}

export async function runPageCommand(call: RunningCall, command: PageCommand): Promise<Results[PageCommand['type']]> {
  const page = ownPage(call.scope.agentId, command.pageId);
  const run = command.type.startsWith('wait_for') ? runUnqueued : runQueued;
  return run(call, page, (access) => runWithAccess(call, page, command, access, recorder));
}

/** Runs a command whose turn on the page has come. */
export async function runWithAccess(
  call: RunningCall,
  page: Page,
  command: PageCommand,
  access: PageAccess,
  observer: ActionObserver,
): Promise<Results[PageCommand['type']]> {
  if (command.type === 'navigate') return navigate(call, page, command, access, observer);
  const result = await perform(command, access, observer);
  return 'pageId' in result ? recordUrls(page, result) : result;
}

export async function preparePage(call: RunningCall, command: Prepare): Promise<PageView> {
  const { identityId, url } = command;
  call.require({ usesBrowser: true, identityId });
  const page = await findHandoffPage({ ...command, agentId: call.scope.agentId });
  if (!page) return openPage(call, { identityId, url: url ?? identityOrigin(identityId) });

  const stays = url === undefined || isSameUrl(handoffOfPage(page)?.url, url) || (await isAt(page, url));
  if (stays) return takeSnapshot(call, page);
  return runQueued(call, page, (access) =>
    navigate(call, page, { type: 'navigate', pageId: page.id, url }, access, recorder),
  );
}

export function resumePage(call: RunningCall, { pageId }: Resume): Promise<PageView> {
  const page = ownPage(call.scope.agentId, pageId);
  return viewAfterHold(call, page).catch(async (error) => {
    if (!isCode(error, 'outside_identity')) throw error;
    return { pageId, url: (await summaryOf(page)).url, outsideIdentity: true };
  });
}

async function viewAfterHold(call: RunningCall, page: Page): Promise<PageView> {
  const pageId = page.id;
  const url = await currentUrl(page);
  // A snapshot would ask for consent, and nobody would receive the consent link.
  if (identityCovers(page.identityId, url) && !mayUse(page, url)) return { pageId, url: new URL(url).origin };
  const progress = runProgressOf(page);
  if (progress?.state !== 'person_step' || !progress.personStep.pressed || !mayUse(page, url))
    return takeSnapshot(call, page);
  // The person has made a recipe's click and the run continues next, so a short outline is enough.
  const { landing, snapshot } = await runQueued(call, page, review);
  return { pageId, url: landing.url, title: landing.title, snapshot, needsPerson: landing.needsPerson };
}

export async function closeOwnPage(call: RunningCall, { pageId }: Close): Promise<void> {
  const page = ownPage(call.scope.agentId, pageId);
  call.require({ usesBrowser: true, pageId });
  call.require({ pageId: undefined });
  const handoff = handoffOfPage(page);
  if (handoff) makeMove(handoff, 'close');
  await closePage(page);
}

export async function listPages(agentId: string): Promise<PagesResult> {
  const described = pagesOf(agentId).map(async (page) => ({
    pageId: page.id,
    identityId: page.identityId,
    ...(await summaryOf(page)),
    holder: isHeld(page) ? ('person' as const) : ('agent' as const),
  }));
  return { pages: await Promise.all(described) };
}

async function takeSnapshot(call: RunningCall, page: Page): Promise<PageView> {
  return recordUrls(
    page,
    await runQueued(call, page, (access) => perform({ type: 'snapshot', pageId: page.id }, access, recorder)),
  );
}

async function navigate(
  call: RunningCall,
  page: Page,
  command: Navigate,
  access: PageAccess,
  observer: ActionObserver,
): Promise<PageView> {
  const { url, identityId = page.identityId } = command;
  if (identityId !== page.identityId && handoffOfPage(page)) {
    throw new CommandError(
      'invalid_argument',
      'A page with an unfinished handoff keeps its identity. Cancel it first.',
    );
  }
  call.require({ identityId });
  if (url !== undefined) await requireDestination(call, identityId, url);
  updatePage(page, { identityId });
  call.navigates = true;
  const view = await perform(command, access, observer).finally(() => {
    call.navigates = false;
  });
  return recordUrls(page, view, url);
}

/** The relay has checked the URL too, but the extension does not rely on that. */
async function requireDestination(call: RunningCall, identityId: string, url: string): Promise<void> {
  call.require({ usesBrowser: true, identityId });
  const refusal = refusalOf(call.scope.agentId, url);
  if (refusal) throw refusal;
  if (!identityCovers(identityId, url)) {
    throw new CommandError('outside_identity', `The identity covers ${identityOrigin(identityId)}, and not that URL.`);
  }
  await requireSiteGrant(call, identityId, url);
}

function recordUrls(page: Page, view: PageView, requestedUrl?: string): PageView {
  const seen = view.outsideIdentity ? [] : [view.url];
  if (requestedUrl !== undefined) updatePage(page, { urls: [requestedUrl, ...seen] });
  else if (seen.some((url) => !page.urls.includes(url))) updatePage(page, { urls: seen });
  return view;
}
