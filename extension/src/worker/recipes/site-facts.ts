import { decodePercents } from '../../common/secrets/escapes';
import { maskUrl } from '../../common/secrets/mask';
import { topOf } from '../documents';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { send } from '../relay/connection';
import { accessErrorFor, mayUse } from '../state/guard';
import { hiddenAt } from '../state/vault';
import { entersText } from './field-actions';
import { allEntries } from './journal';
import { loadIsClean } from './typed-values';

/** Long enough for the reply to be sent, and for a page to render by script. */
const DELAY_MS = 300;
const TIMEOUT_MS = 2000;
const MAX_PAGES_PER_SITE = 3;

/** By origin, the paths that have been read since the worker started. */
const gathered = new Map<string, Set<string>>();

/** Sends the relay the search forms and navigation links of a site's first few pages, in the background. */
export function gatherFactsSoon(page: Page): void {
  setTimeout(() => gather(page).catch(() => {}), DELAY_MS);
}

async function gather(page: Page): Promise<void> {
  const { id: pageId, agentId, identityId } = page;
  const isAllowed = () => !accessErrorFor({ agentId, usesBrowser: true, identityId, pageId, origins: new Set() });
  if (!isAllowed()) return;
  const top = await topOf(readOnlyAccess(page));
  if (top.kind !== 'inside') return;
  const { origin, pathname } = new URL(top.document.url);
  const paths = gathered.get(origin) ?? new Set();
  if (paths.has(pathname) || paths.size >= MAX_PAGES_PER_SITE) return;
  // Once something has been typed on a site, any link or hidden field there may repeat it.
  const entries = await allEntries();
  if (entries.some((entry) => (entersText(entry) || entry.type === 'handoff') && entry.from.startsWith(origin))) return;
  // A page that was requested with a query may repeat the query's values too.
  const queryValues = [...new URL(top.document.url).searchParams.values()].filter((value) => value.length > 2);
  gathered.set(origin, paths.add(pathname));

  const repeats = (piece: string) => queryValues.some((value) => normalize(piece).includes(normalize(value)));
  const isClean = await loadIsClean();
  if (!isClean(pathname)) return;
  const html = (await top.document.call('siteFacts')).filter((piece) => !repeats(piece) && isClean(piece)).join('');
  const url = maskUrl(origin + pathname, await hiddenAt(origin));
  if (html && isAllowed()) send({ type: 'site_facts', pageId, url, html });
}

function normalize(text: string): string {
  return decodePercents(text)
    .toLowerCase()
    .replace(/&#\d+;|[^\p{L}\p{N}]/gu, '');
}

/** A `PageAccess` that belongs to no call, and so can neither act nor ask the person. */
function readOnlyAccess(page: Page): PageAccess {
  const refuse = (): never => {
    throw new Error('This page access is read-only.');
  };
  return {
    pageId: page.id,
    tabId: page.tabId,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    remainingMs: () => TIMEOUT_MS,
    untilDeadlineMs: () => TIMEOUT_MS,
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
