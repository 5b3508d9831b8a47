import type { TextSearch } from '../../protocol/page-calls/reading';
import { type Frame, tryInFrame, visibleDocuments } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import type { PageDocument, Target } from '../documents/page-document';
import type { Scope } from './scope';

/** Looks for a text in the granted documents of a page, or of one element. A secret and its echoes never count. */
export async function findText(
  access: PageAccess,
  { top, frames, target }: Scope,
  text: string,
): Promise<TextSearch & { isComplete: boolean }> {
  const shown = visibleDocuments(top, frames);
  const documents = target ? await documentsIn(target, frames, shown) : shown;
  const answers = await Promise.all([
    ...(target ? [target.document.call('findText', text, target.ref)] : []),
    ...documents.map((document) => tryInFrame(access, document, (each) => each.call('findText', text))),
  ]);
  return {
    match: answers.find((answer) => answer?.match)?.match,
    editable: answers.find((answer) => answer?.editable)?.editable,
    masked: answers.find((answer) => answer?.masked)?.masked,
    hasMask: answers.some((answer) => answer?.hasMask),
    isComplete: !answers.includes(undefined),
  };
}

/** Those of `documents` that the element's frames show, at any depth. */
async function documentsIn({ document, ref }: Target, frames: Frame[], documents: PageDocument[]) {
  const own = frames.map(({ element }) => element).filter((each) => each.document.documentId === document.documentId);
  if (own.length === 0) return [];
  const iframes = await document.call(
    'refsWithin',
    ref,
    own.map((each) => each.ref),
  );
  const isInside = ({ parent }: PageDocument): boolean =>
    parent !== undefined && (iframes.includes(parent.ref) || isInside(parent.document));
  return documents.filter(isInside);
}
