import { coveringOrigin } from '../../common/site';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { receiveFile, sendFile } from '../relay/transfers';
import { requireGrant } from '../state/consent';
import { isGranted, noteUse, refusalOf } from '../state/grants';
import { pagesOf, updatePage } from '../state/pages';
import { pairing } from '../state/pairing';
import { relayNow } from '../state/relay-clock';
import { identityById, identityCovers } from '../state/workspace';
import { noteInput, pagesOpenedBy } from '../windows/popups';
import type { RunningCall } from './running';

const turns = new WeakMap<Page, Promise<unknown>>();

/** Runs `work` on a page after the calls that came before it. */
export function runQueued<R>(call: RunningCall, page: Page, work: (access: PageAccess) => Promise<R>): Promise<R> {
  call.require({ drives: true, pageId: page.id, identityId: page.identityId });
  const before = turns.get(page) ?? Promise.resolve();
  const result = call.race(before.then(() => runUnqueued(call, page, work)));
  turns.set(
    page,
    Promise.allSettled([before, result]).then(() => undefined),
  );
  return result;
}

/** Runs `work` on a page at once, for a wait that must not keep other calls from bringing about what it waits for. */
export function runUnqueued<R>(call: RunningCall, page: Page, work: (access: PageAccess) => Promise<R>): Promise<R> {
  call.require({ drives: true, pageId: page.id, identityId: page.identityId });
  call.signal.addEventListener('abort', () => updatePage(page, { usedAt: relayNow() }));
  return work(pageAccessFor(call, page));
}

/** Makes sure of the grant for a URL, asking for the identity's whole site if the identity covers it. */
export async function claimSite(call: RunningCall, identityId: string | undefined, url: string): Promise<void> {
  const origins = identityId === undefined ? [] : (identityById(identityId)?.origins ?? []);
  await requireGrant(call.claim.agentId, url, coveringOrigin(origins, url) ?? url, call.remainingMs());
  call.claim.origins.add(new URL(url).origin);
  call.check();
}

function pageAccessFor(call: RunningCall, page: Page): PageAccess {
  const known = new Set(pagesOf(page.agentId).map(({ id }) => id));
  return {
    pageId: page.id,
    tabId: page.tabId,
    signal: call.signal,
    remainingMs: () => call.remainingMs(),
    untilDeadlineMs: () => call.untilDeadlineMs(),
    beforeInput() {
      call.check();
      call.inputSent = true;
      noteInput(page);
    },
    covers: (url) => identityCovers(page.identityId, url),
    isGranted(url) {
      if (!isGranted(page.agentId, url)) return false;
      call.claim.origins.add(new URL(url).origin);
      noteUse(page.agentId, url, page.id);
      return true;
    },
    refusalAt: (url) => refusalOf(page.agentId, url),
    async requireGrant(url) {
      await claimSite(call, page.identityId, url);
      noteUse(page.agentId, url, page.id);
    },
    openedPages: () => pagesOpenedBy(page, known),
    receiveFile: (source) => receiveFile(pairing.value?.relayUrl, source, call.signal),
    sendFile: (sink, file) => sendFile(pairing.value?.relayUrl, sink, file, call.signal),
  };
}
