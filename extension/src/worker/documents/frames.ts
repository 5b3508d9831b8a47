import { grantUrlOf } from '../../common/document-url';
import { isCode } from '../../protocol/failure';
import { hasOneDocument } from '../driver/debugger';
import { blobDocumentsOf, type DocumentAddress } from './blobs';
import { placeOf, signalOwners } from './frame-places';
import type { PageAccess } from './page-access';
import { PageDocument, type Target } from './page-document';
import { topDocument } from './top';

/** A frame in another process can freeze on its own, and must not block the reply for the whole page. */
const FRAME_TIMEOUT_MS = 2000;

/** A frame that shows a site's document. Other iframes are never entered. */
export type Frame =
  | { kind: 'granted'; element: Target; document: PageDocument; isShown: boolean }
  | { kind: 'ungranted'; element: Target; site: string; isRefused: boolean };

/** The granted documents of a page, the top one first. */
export async function documentsOf(access: PageAccess): Promise<PageDocument[]> {
  const top = await topDocument(access);
  return [top, ...grantedDocuments(await framesOf(access, top))];
}

export function grantedDocuments(frames: Frame[]): PageDocument[] {
  return frames.flatMap((frame) => (frame.kind === 'granted' ? [frame.document] : []));
}

/** The granted documents that a person could see. Text and locators are searched only in these. */
export function visibleDocuments(top: PageDocument, frames: Frame[]): PageDocument[] {
  return [top, ...grantedDocuments(frames.filter((frame) => frame.kind === 'granted' && frame.isShown))];
}

/**
 * Every frame that can be reached from the top through granted documents, parents first. By the
 * time it resolves the vault has each one's secrets, so that an echo in another is masked too.
 */
export async function framesOf(access: PageAccess, top: PageDocument): Promise<Frame[]> {
  if (hasOneDocument(access.tabId)) return [];
  const all = (await chrome.webNavigation.getAllFrames({ tabId: access.tabId })) ?? [];
  return framesUnder(access, top, all);
}

/** Runs `work`, and resolves to undefined if the frame is frozen or gone. Errors of the top document propagate. */
export async function tryInFrame<T>(
  access: PageAccess,
  document: PageDocument,
  work: (document: PageDocument) => Promise<T>,
): Promise<T | undefined> {
  if (!document.parent) return work(document);
  try {
    return await work(document.withTimeout(FRAME_TIMEOUT_MS));
  } catch (error) {
    access.signal.throwIfAborted();
    if (isCode(error, 'invalid_argument')) throw error;
    return undefined;
  }
}

async function framesUnder(
  access: PageAccess,
  parent: PageDocument,
  all: (DocumentAddress & { parentDocumentId?: string })[],
  isParentShown = true,
): Promise<Frame[]> {
  const listed = all.filter((frame) => frame.parentDocumentId === parent.documentId);
  const children = (await tryInFrame(access, parent, (document) => childrenOf(access, document, listed))) ?? [];
  const frames = children.map(async ({ iframe, ...child }): Promise<Frame[]> => {
    const site = grantUrlOf(child.url, inheritedOrigin(child, iframe.origin, parent));
    if (!site) return [];
    const element = { document: parent, ref: iframe.ref };
    if (!access.isGranted(site))
      return [{ kind: 'ungranted', element, site, isRefused: access.refusalAt(site) !== undefined }];
    const document = new PageDocument(access, child.frameId, child.documentId, child.url, element, site);
    const isShown = isParentShown && iframe.isShown;
    return [{ kind: 'granted', element, document, isShown }, ...(await framesUnder(access, document, all, isShown))];
  });
  return (await Promise.all(frames)).flat();
}

/** The documents that a parent's iframes show, each with its iframe. */
async function childrenOf(access: PageAccess, parent: PageDocument, listed: DocumentAddress[]) {
  const idsOf = (documents: DocumentAddress[]) => documents.map(({ documentId }) => documentId);
  let { iframes, hasBlobs } = await parent.call('surveyIframes', []);
  const candidates = hasBlobs ? [...listed, ...(await blobDocumentsOf(access, { allFrames: true }))] : listed;
  const unmatchedIds = idsOf(candidates).filter((id) => !iframes[id] && id !== parent.documentId);
  const places = (await Promise.all(unmatchedIds.map((id) => placeOf(access, id)))).flat();
  if (places.length > 0) ({ iframes } = await parent.call('surveyIframes', places));
  // A blob may be another parent's child.
  const unreachable = places
    .filter(({ documentId, path }) => !iframes[documentId] && path.at(-1) === -1 && idsOf(listed).includes(documentId))
    .map(({ documentId }) => documentId);
  if (unreachable.length > 0) {
    await signalOwners(access, unreachable);
    ({ iframes } = await parent.call('surveyIframes', []));
  }
  return candidates.flatMap((child) => {
    const iframe = iframes[child.documentId];
    return iframe ? [{ ...child, iframe }] : [];
  });
}

/** A sandbox leaves a srcdoc frame no origin, but what it shows is still its parent's markup. */
function inheritedOrigin(child: DocumentAddress, origin: string, parent: PageDocument): string {
  return origin === 'null' && child.url === 'about:srcdoc' ? parent.url : origin;
}
