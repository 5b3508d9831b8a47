import { installEditorReader } from '../documents/editor-reader';
import { type Frame, framesOf, grantedDocuments } from '../documents/frames';
import { locate } from '../documents/locate';
import type { PageAccess } from '../documents/page-access';
import { DocumentGone, type PageDocument, type Target } from '../documents/page-document';

const MAX_ATTEMPTS = 4;

/** What a read covers: the page, or one element of it. */
export interface Scope {
  top: PageDocument;
  frames: Frame[];
  target?: Target;
}

/** Naming the iframe of a site that is not granted is how an agent asks the person for that site. */
export async function scopeOf(access: PageAccess, top: PageDocument, refOrLocator?: string): Promise<Scope> {
  const target = refOrLocator === undefined ? undefined : await locate(access, refOrLocator);
  let frames = await framesOf(access, top);
  const named = frames.find(({ element }) => element.ref === target?.ref);
  if (named?.kind === 'ungranted') {
    await access.requireGrant(named.site);
    frames = await framesOf(access, top);
  }
  for (const document of [top, ...grantedDocuments(frames)]) installEditorReader(document);
  return { top, frames, target };
}

/** The text shown in place of a frame that is not read. */
export function framePlaceholder(frame: Frame | undefined, inView = true): string {
  switch (frame?.kind) {
    case 'ungranted':
      if (frame.isRefused) return `${new URL(frame.site).host} is not allowed, and cannot be asked for`;
      return `${new URL(frame.site).host} is not allowed yet; browser_snapshot with this ref asks the person`;
    case 'granted':
      return 'not answering; look again in a moment';
    case undefined:
      return inView ? 'cannot be read' : 'cannot be read, unless it loads once scrolled to';
  }
}

/** Retries `read` if the page navigates meanwhile, which is safe because reading changes nothing. */
export async function retryOnNavigation<T>(read: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof DocumentGone) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
