import type { Visit } from '../policy/visit';
import { CommandError } from '../protocol/failure';
import { bounded } from './bounded';
import { PageDocument, type Target } from './page-document';
import { siteOf } from './site';
import { topDocument } from './top';

/** A frame in another process can freeze by itself, and must not take the page's reply with it. */
export const FRAME_PATIENCE_MS = 2000;
const ANNOUNCE_PATIENCE_MS = 500;

type FrameDetails = chrome.webNavigation.GetAllFrameResultDetails;

/** A frame that shows a site's document. An iframe that is in no such list is never entered. */
export type Frame =
  { kind: 'granted'; element: Target; document: PageDocument } | { kind: 'ungranted'; element: Target; site: string };

/** The granted documents of a page, the top one first. */
export async function documentsOf(visit: Visit): Promise<PageDocument[]> {
  const top = await topDocument(visit);
  return [top, ...grantedOf(await framesOf(visit, top))];
}

export function grantedOf(frames: Frame[]): PageDocument[] {
  return frames.flatMap((frame) => (frame.kind === 'granted' ? [frame.document] : []));
}

/**
 * Every frame that can be reached from the top through granted documents, parents first. By the
 * time it resolves the vault has each one's secrets, so that an echo in another is masked too.
 */
export async function framesOf(visit: Visit, top: PageDocument): Promise<Frame[]> {
  const all = (await chrome.webNavigation.getAllFrames({ tabId: visit.tabId })) ?? [];
  return all.length > 1 ? framesUnder(visit, top, all) : [];
}

/** Resolves to nothing if a frame is frozen or has just gone. The top document's failures are the call's. */
export async function unlessLost<T>(
  visit: Visit,
  document: PageDocument,
  work: (document: PageDocument) => Promise<T>,
): Promise<T | undefined> {
  if (!document.parent) return work(document);
  try {
    return await work(document.within(FRAME_PATIENCE_MS));
  } catch (error) {
    visit.signal.throwIfAborted();
    if (error instanceof CommandError && error.code === 'invalid_argument') throw error;
    return undefined;
  }
}

async function framesUnder(visit: Visit, parent: PageDocument, all: FrameDetails[]): Promise<Frame[]> {
  const children = all.filter((frame) => frame.parentDocumentId === parent.documentId);
  const ids = children.map((child) => child.documentId);
  const iframes = await unlessLost(visit, parent, async (document) => {
    const known = await document.call('iframesShowing', ids, []);
    const strangers = ids.filter((id) => !known[id]);
    const announced = (await Promise.all(strangers.map((id) => announce(visit, id)))).flat();
    return announced.length > 0 ? document.call('iframesShowing', ids, announced) : known;
  });
  const frames = children.map(async (child): Promise<Frame[]> => {
    const iframe = iframes?.[child.documentId];
    const site = iframe && siteOf(child.url, inheritedBy(child, iframe.origin, parent));
    if (!iframe || !site) return [];
    const element = { document: parent, ref: iframe.ref };
    if (!visit.isGranted(site)) return [{ kind: 'ungranted', element, site }];
    const document = new PageDocument(visit, child.frameId, child.documentId, child.url, element);
    return [{ kind: 'granted', element, document }, ...(await framesUnder(visit, document, all))];
  });
  return (await Promise.all(frames)).flat();
}

/** A sandbox leaves a srcdoc frame no origin, but what it shows is still its parent's markup. */
function inheritedBy(child: FrameDetails, origin: string, parent: PageDocument): string {
  return origin === 'null' && child.url === 'about:srcdoc' ? parent.url : origin;
}

/**
 * Chrome does not tell which iframe element shows which frame, and `window.frames` leaves out those
 * in shadow roots. So the frame posts its unguessable document id to its parent, whose engine notes
 * the sender. Nothing is read from the frame, which need not be granted.
 */
async function announce(visit: Visit, documentId: string): Promise<string[]> {
  const posted = chrome.scripting.executeScript({
    target: { tabId: visit.tabId, documentIds: [documentId] },
    injectImmediately: true,
    func: (batonDocument: string) => parent.postMessage({ batonDocument }, '*'),
    args: [documentId],
  });
  return bounded(visit, ANNOUNCE_PATIENCE_MS, posted).then(
    () => [documentId],
    () => [],
  );
}
