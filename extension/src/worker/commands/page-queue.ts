import { coveringOrigin } from '../../common/site';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { lookUpHost } from '../relay/host-lookup';
import { receiveFile, sendFile } from '../relay/transfers';
import { requireGrant } from '../state/consent';
import { isGranted, recordGrantUse, refusalOf } from '../state/grants';
import { markUsed, pagesOf } from '../state/pages';
import { pairing } from '../state/pairing';
import { identityById, identityCovers } from '../state/workspace';
import { pagesOpenedBy, recordInputTime } from '../windows/popups';
import type { RunningCall } from './running';

const queues = new WeakMap<Page, Promise<unknown>>();

/** Runs `work` on a page after the calls that came before it. */
export function runQueued<R>(call: RunningCall, page: Page, work: (access: PageAccess) => Promise<R>): Promise<R> {
  call.require({ usesBrowser: true, pageId: page.id, identityId: page.identityId });
  const previous = queues.get(page) ?? Promise.resolve();
  const result = call.race(previous.then(() => runUnqueued(call, page, work)));
  queues.set(
    page,
    Promise.allSettled([previous, result]).then(() => undefined),
  );
  return result;
}

/** Runs `work` at once. For waits, which must not block the calls that could satisfy them. */
export function runUnqueued<R>(call: RunningCall, page: Page, work: (access: PageAccess) => Promise<R>): Promise<R> {
  call.require({ usesBrowser: true, pageId: page.id, identityId: page.identityId });
  call.signal.addEventListener('abort', () => markUsed(page));
  return work(pageAccessFor(call, page));
}

/** Requires a grant for the URL. If the identity covers the URL, consent is asked for the identity's whole site. */
export async function requireSiteGrant(call: RunningCall, identityId: string | undefined, url: string): Promise<void> {
  const origins = identityId === undefined ? [] : (identityById(identityId)?.origins ?? []);
  await lookUpHost(url);
  await requireGrant(call.scope.agentId, url, coveringOrigin(origins, url) ?? url, call.remainingMs());
  call.scope.origins.add(new URL(url).origin);
  call.check();
}

function pageAccessFor(call: RunningCall, page: Page): PageAccess {
  const knownPageIds = new Set(pagesOf(page.agentId).map(({ id }) => id));
  return {
    pageId: page.id,
    tabId: page.tabId,
    signal: call.signal,
    remainingMs: () => call.remainingMs(),
    untilDeadlineMs: () => call.untilDeadlineMs(),
    beforeInput() {
      call.check();
      call.inputSent = true;
      recordInputTime(page);
    },
    covers: (url) => identityCovers(page.identityId, url),
    isGranted(url) {
      if (!isGranted(page.agentId, url)) return false;
      call.scope.origins.add(new URL(url).origin);
      recordGrantUse(page.agentId, url, page.id);
      return true;
    },
    refusalAt: (url) => refusalOf(page.agentId, url),
    async requireGrant(url) {
      await requireSiteGrant(call, page.identityId, url);
      recordGrantUse(page.agentId, url, page.id);
    },
    openedPages: () => pagesOpenedBy(page, knownPageIds),
    receiveFile: (source) => receiveFile(pairing.value?.relayUrl, source, call.signal),
    sendFile: (sink, file) => sendFile(pairing.value?.relayUrl, sink, file, call.signal),
  };
}
