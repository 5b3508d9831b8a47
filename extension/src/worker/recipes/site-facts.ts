import { decodePercents } from '../../common/secrets/escapes';
import { maskUrl } from '../../common/secrets/mask';
import { topOf } from '../documents';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { send } from '../relay/connection';
import { mayUse, objectionTo } from '../state/guard';
import { hiddenAt } from '../state/vault';
import { allEntries } from './journal';
import { cleanTest } from './typed-values';

/** Long enough for the reply to have left, and for a page that is drawn by script to be there. */
const DELAY_MS = 300;
const PATIENCE_MS = 2000;
const PAGES_A_SITE = 3;

/** The pages of each origin that have been read while this worker has lived. */
const gathered = new Map<string, Set<string>>();

/** Tells the relay what the first few pages of a site say about it. No call waits for this. */
export function gatherFactsSoon(page: Page): void {
  setTimeout(() => gather(page).catch(() => {}), DELAY_MS);
}

async function gather(page: Page): Promise<void> {
  const { id: pageId, agentId, identityId } = page;
  const isAllowed = () => !objectionTo({ agentId, drives: true, identityId, pageId, origins: new Set() });
  if (!isAllowed()) return;
  const top = await topOf(lookOnly(page));
  if (top.kind !== 'inside') return;
  const { origin, pathname } = new URL(top.document.url);
  const paths = gathered.get(origin) ?? new Set();
  if (paths.has(pathname) || paths.size >= PAGES_A_SITE) return;
  // Once something has been typed on a site, any link or hidden field there may repeat it.
  const entries = await allEntries();
  if (entries.some(({ type, from }) => (type === 'fill' || type === 'handoff') && from.startsWith(origin))) return;
  // So may a page that was asked for with a query.
  const asked = [...new URL(top.document.url).searchParams.values()].filter((value) => value.length > 2);
  gathered.set(origin, paths.add(pathname));

  const repeats = (piece: string) => asked.some((value) => plain(piece).includes(plain(value)));
  const isClean = await cleanTest();
  if (!isClean(pathname)) return;
  const html = (await top.document.call('siteFacts')).filter((piece) => !repeats(piece) && isClean(piece)).join('');
  const url = maskUrl(origin + pathname, await hiddenAt(origin));
  if (html && isAllowed()) send({ type: 'site_facts', pageId, url, html });
}

function plain(text: string): string {
  return decodePercents(text)
    .toLowerCase()
    .replace(/&#\d+;|[^\p{L}\p{N}]/gu, '');
}

/** A page access that belongs to no call, and so can neither act nor ask the person. */
function lookOnly(page: Page): PageAccess {
  const refuse = (): never => {
    throw new Error('This page access only looks.');
  };
  return {
    pageId: page.id,
    tabId: page.tabId,
    signal: AbortSignal.timeout(PATIENCE_MS),
    remainingMs: () => PATIENCE_MS,
    untilDeadlineMs: () => PATIENCE_MS,
    covers: (url) => mayUse(page, url),
    isGranted: (url) => mayUse(page, url),
    refusalAt: () => undefined,
    beforeInput: refuse,
    requireGrant: refuse,
    openedPages: refuse,
    receiveFile: refuse,
    sendFile: refuse,
  };
}
