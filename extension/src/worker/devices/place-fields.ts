import { intersection } from '../../common/box';
import type { Field } from '../../protocol/device-messages';
import type { Survey } from '../../protocol/page-calls/device';
import type { Box } from '../../protocol/page-calls/reading';
import type { DocumentAnswer } from './scripts';

type Surveyed = DocumentAnswer<Survey>;

/** The fields of all of a tab's documents, with boxes as shares of the picture. Each id starts with its document's. */
export function placeFields(documents: Surveyed[]): Field[] {
  const top = documents.find(({ parentDocumentId }) => parentDocumentId === undefined);
  if (!top) return [];
  const { viewport } = top.value;
  const share = (length: number, whole: number) => Math.round((length / whole) * 10_000) / 10_000;
  return fieldsIn(top, documents).map(({ box, ...field }) => ({
    ...field,
    box: {
      x: share(box.x - viewport.x, viewport.width),
      y: share(box.y - viewport.y, viewport.height),
      width: share(box.width, viewport.width),
      height: share(box.height, viewport.height),
    },
  }));
}

/** The fields of a document and of its frames, in its own coordinates, and cut to its viewport. */
function fieldsIn({ documentId, value }: Surveyed, documents: Surveyed[]): Field[] {
  const own = value.fields.map((field) => ({ ...field, id: `${documentId} ${field.id}` }));
  const framed = documents
    .filter(({ parentDocumentId }) => parentDocumentId === documentId)
    .flatMap((child) => {
      const matrix = matrixOf(child.value, value);
      return matrix ? fieldsIn(child, documents).map((field) => ({ ...field, box: transform(field.box, matrix) })) : [];
    });
  return [...own, ...framed]
    .map((field) => ({ ...field, box: intersection(field.box, value.viewport) }))
    .filter(({ box }) => box.width > 0 && box.height > 0);
}

/** A frame in a shadow root has no index, and is known by its size if no other such frame has the same. */
function matrixOf(child: Survey, parent: Survey): number[] | undefined {
  const hasSize = ({ width, height }: Survey['frames'][number]) =>
    Math.abs(width - child.size.width) <= 1 && Math.abs(height - child.size.height) <= 1;
  const matches = parent.frames.filter((frame) => frame.index === child.index && (child.index >= 0 || hasSize(frame)));
  return matches.length === 1 ? matches[0]?.matrix : undefined;
}

function transform({ x, y, width, height }: Box, [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[]): Box {
  const corners = [x, x + width].flatMap((across) => [y, y + height].map((down) => ({ across, down })));
  const xs = corners.map(({ across, down }) => a * across + c * down + e);
  const ys = corners.map(({ across, down }) => b * across + d * down + f);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}
