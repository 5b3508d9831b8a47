import { grantUrlOf, originOf } from '../../common/document-url';
import { documentOrigin } from '../../page/serialized/frames';
import { CommandError } from '../../protocol/failure';
import { injectUntilRun } from '../driver/injections';
import { type Interstitial, interstitialIn } from '../driver/interstitials';
import { blobDocumentsOf } from './blobs';
import { boundedWait } from './bounded-wait';
import type { PageAccess } from './page-access';
import { PageDocument } from './page-document';

const ORIGIN_TIMEOUT_MS = 2000;

export const INTERSTITIALS: Record<Interstitial, string> = {
  login: "The site asks for a name and password in the browser's own prompt, which only the person can fill in.",
  certificate: "The browser does not trust the site's certificate, and shows a warning that only the person can pass.",
};

/** What a page's top frame shows. Except for a granted document inside the identity, only the origin is exposed. */
export type TopFrame =
  | { kind: 'inside'; document: PageDocument }
  | { kind: 'outside'; origin: string }
  | { kind: 'ungranted'; origin: string }
  | { kind: 'error_page'; origin: string; interstitial?: Interstitial };

export async function topOf(access: PageAccess): Promise<TopFrame> {
  const frame: { documentId: string; url: string; errorOccurred?: boolean } | undefined =
    (await chrome.webNavigation.getFrame({ tabId: access.tabId, frameId: 0 }).catch(() => null)) ??
    (await blobDocumentsOf(access, { frameIds: [0] }))[0];
  if (!frame) return { kind: 'outside', origin: await originOfTab(access) };
  const inherited = frame.url.startsWith('about:') ? await inheritedOrigin(access, frame.documentId) : undefined;
  const site = grantUrlOf(frame.url, inherited);
  if (!site || !access.covers(site)) return { kind: 'outside', origin: originOf(site ?? frame.url) };
  if (frame.errorOccurred && !(await runsScripts(access, frame.documentId))) {
    return { kind: 'error_page', origin: originOf(site), interstitial: interstitialIn(frame.documentId) };
  }
  if (!access.isGranted(site)) return { kind: 'ungranted', origin: originOf(site) };
  return { kind: 'inside', document: new PageDocument(access, 0, frame.documentId, frame.url, undefined, site) };
}

/** The page's top document, or the error that says why it cannot be used. Asks the person if need be. */
export async function topDocument(access: PageAccess): Promise<PageDocument> {
  const top = await topOf(access);
  switch (top.kind) {
    case 'inside':
      return top.document;
    case 'ungranted':
      await access.requireGrant(top.origin);
      return topDocument(access);
    case 'outside':
      throw new CommandError(
        'outside_identity',
        `The page is at ${top.origin}, which its identity does not cover. Navigate it back, close it, or hand it to the person with browser_handoff.`,
      );
    case 'error_page':
      throw new CommandError(
        'navigation_failed',
        top.interstitial
          ? `${INTERSTITIALS[top.interstitial]} Hand the page to the person with browser_handoff.`
          : `The page from ${top.origin} did not load, and the browser shows its own error page. Reload it or go elsewhere with browser_navigate.`,
      );
  }
}

/** webNavigation reports nothing for some schemes, or for a tab that has not committed a document. */
async function originOfTab(access: PageAccess): Promise<string> {
  const tab = await chrome.tabs.get(access.tabId).catch(() => {
    throw new CommandError('page_closed', 'The page was closed. Open another with browser_open.');
  });
  return originOf(tab.url || 'about:blank');
}

/** A blank pop-up has its opener's origin, which only the document itself can tell. */
async function inheritedOrigin(access: PageAccess, documentId: string): Promise<string | undefined> {
  const injection = injectUntilRun({
    target: { tabId: access.tabId, documentIds: [documentId] },
    func: documentOrigin,
  });
  const [answer] = await boundedWait(
    access,
    ORIGIN_TIMEOUT_MS,
    injection.catch(() => []),
  );
  return answer?.result;
}

/** `errorOccurred` is also set on a valid document whose loading was stopped. Chrome's error page refuses scripts. */
async function runsScripts(access: PageAccess, documentId: string): Promise<boolean> {
  return (await inheritedOrigin(access, documentId)) !== undefined;
}
