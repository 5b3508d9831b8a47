import { CommandError } from '../../../protocol/failure';
import type { CollectionMark } from '../../../protocol/page-calls/extraction';
import { type PageDocument, topDocument } from '../../documents';
import { framesOf, tryInFrame, visibleDocuments } from '../../documents/frames';
import type { Action } from '../action';
import { enterFrame } from '../frames';

/** The main collection scores this many times as much as any other. */
const CLEAR_LEAD = 2.5;
const MAX_LISTED = 8;

export interface Chosen {
  readonly document: PageDocument;
  readonly mark: CollectionMark;
  readonly isOnlyOne: boolean;
}

/** The collection at or in `ref`, or else the page's main one. */
export async function chooseCollection(action: Action, ref: string | undefined): Promise<Chosen> {
  const { access } = action;
  const target = ref === undefined ? undefined : await action.locate(ref);
  const top = await action.awaitPage(() => topDocument(access));
  const frames = await action.awaitPage(() => framesOf(access, top));
  const isFrame = target && frames.some(({ element }) => element.ref === target.ref);
  const documents = target
    ? [isFrame ? await enterFrame(action, target) : target.document]
    : visibleDocuments(top, frames);
  const answers = await action.awaitPage(() =>
    Promise.all(
      documents.map(async (document) => {
        const find = (each: PageDocument) => each.call('findCollections', isFrame ? undefined : target?.ref);
        const found = await (target ? find(document) : tryInFrame(access, document, find));
        return (found ?? []).map((candidate) => ({ ...candidate, document }));
      }),
    ),
  );
  const candidates = answers.flat().sort((a, b) => b.score - a.score);
  const [best, second] = candidates;
  if (!best) {
    const hosts = new Set(frames.flatMap((frame) => (frame.kind === 'ungranted' ? new URL(frame.site).host : [])));
    const unsearched =
      hosts.size > 0 ? ` Frames of ${[...hosts].join(', ')} were not searched, since they are not allowed.` : '';
    throw new CommandError(
      'element_not_found',
      target
        ? 'That element is no table, grid or list of like items, and holds none. Give the element around the rows.'
        : `The page shows no table, grid or list of like items.${unsearched} Give ref, or use browser_read.`,
    );
  }
  if (second && best.score < second.score * CLEAR_LEAD) {
    const listed = candidates.slice(0, MAX_LISTED).map(({ description }) => `\n- ${description}`);
    throw new CommandError('ambiguous_ref', `There are several tables or lists. Give one as ref:${listed.join('')}`);
  }
  if (best.isOnCanvas) {
    throw new CommandError(
      'invalid_argument',
      "The grid is drawn on a canvas, so its rows cannot be read. Use the site's own export, if it has one.",
    );
  }
  return { ...best, isOnlyOne: !second };
}

/** The granted document that a frame shows now. A frame that was replaced has another id, so any frame may be it. */
export async function documentsInPlaceOf(action: Action, frameId: number): Promise<PageDocument[]> {
  const top = await action.awaitPage(() => topDocument(action.access));
  if (frameId === 0) return [top];
  const framed = visibleDocuments(top, await action.awaitPage(() => framesOf(action.access, top))).slice(1);
  const same = framed.filter((document) => document.frameId === frameId);
  return same.length > 0 ? same : framed;
}
