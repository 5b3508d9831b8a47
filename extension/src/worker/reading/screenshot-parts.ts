import { hashOf } from '../../common/hash';
import { CommandError } from '../../protocol/failure';
import type { Box } from '../../protocol/page-calls/reading';

/** Clients and models shrink larger pictures, and then x and y no longer mean the pixels that were sent. */
const MAX_SIDE = 1568;
const MAX_PIXELS = 1_150_000;
/** In CSS pixels. A line of text at the edge of one part is whole in the next. */
const OVERLAP = 40;

type Size = Pick<Box, 'width' | 'height'>;

/** The picture's pixels for each CSS pixel. */
export function scaleFor({ width, height }: Size): number {
  return Math.min(1, MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
}

export function pixelsOf(area: Size): Size {
  const pixels = (length: number) => Math.max(1, Math.floor(length * scaleFor(area) + 1e-9));
  return { width: pixels(area.width), height: pixels(area.height) };
}

/** Cuts an area into parts, row by row, that are each shrunk no more than a picture of the viewport is. */
export function partsOf(area: Box, viewport: Size): Box[] {
  if (scaleFor(area) >= scaleFor(viewport)) return [area];
  const width = Math.min(area.width, Math.max(Math.ceil(viewport.width), MAX_SIDE));
  const scale = Math.min(1, MAX_SIDE / width);
  const height = Math.floor(Math.min(MAX_SIDE, MAX_PIXELS / (width * scale)) / scale);
  return splitLength(area.height, height).flatMap((row) =>
    splitLength(area.width, width).map((column) => ({
      x: area.x + column.start,
      y: area.y + row.start,
      width: column.length,
      height: row.length,
    })),
  );
}

function splitLength(whole: number, longest: number): { start: number; length: number }[] {
  const step = longest - OVERLAP;
  const count = whole <= longest ? 1 : Math.ceil((whole - OVERLAP) / step);
  return Array.from({ length: count }, (_, i) => ({ start: i * step, length: Math.min(longest, whole - i * step) }));
}

/** Identifies a part of the page, or of the element `ref`. It is self-contained, so it survives a worker restart. */
export interface PartCursor {
  index: number;
  ref?: string;
}

export function printPartCursor({ index, ref }: PartCursor, documentId: string): string {
  return `p${hashOf(documentId).toString(36)}.${index}${ref ? `_${ref}` : ''}`;
}

export function parsePartCursor(text: string, documentId: string): PartCursor {
  const [, document, index, ref] = /^p([0-9a-z]{1,7})\.(\d{1,6})(?:_([a-z]+\d+))?$/.exec(text.trim()) ?? [];
  if (!document) {
    throw new CommandError(
      'invalid_argument',
      'That is no cursor of browser_take_screenshot. Pass next_cursor as it was given, or leave cursor out to start again.',
    );
  }
  if (document !== hashOf(documentId).toString(36)) throw partGoneError();
  return { index: Number(index), ref };
}

export function partGoneError(): CommandError {
  return new CommandError(
    'stale_ref',
    'That cursor names a part that this page no longer has. Call browser_take_screenshot without it.',
  );
}
