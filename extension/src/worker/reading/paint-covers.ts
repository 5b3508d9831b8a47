import { fromBase64, toBase64 } from '../../common/base64';
import { overlaps } from '../../common/box';
import type { Box } from '../../protocol/page-calls/reading';
import type { ImageResult } from '../../protocol/wire';
import { pixelsOf } from './screenshot-parts';

const COVER_COLOUR = '#555';
/** Glyphs reach a little beyond their boxes. In the picture's pixels. */
const MARGIN = 2;
/** Some clients refuse a result of more than a megabyte. */
const MAX_BASE64_LENGTH = 750_000;
/** At the last of these, even the largest picture of noise is small enough. */
const QUALITIES = [0.8, 0.6, 0.4, 0.2, 0.05];

/** Scales a screenshot of `area` to the size limits and paints over `boxes`. Both are in page coordinates. */
export async function paintCovers(image: ImageResult, area: Box, boxes: Box[]): Promise<ImageResult> {
  const { width, height } = pixelsOf(area);
  const bitmap = await decode(image);
  const fits = bitmap.width === width && bitmap.height === height && image.base64.length <= MAX_BASE64_LENGTH;
  if (fits && !boxes.some((box) => showsIn(box, area))) {
    bitmap.close();
    return image;
  }
  const canvas = new OffscreenCanvas(width, height);
  drawCovered(canvas, { x: 0, y: 0, width, height }, bitmap, area, boxes);
  return encode(canvas, image.mediaType);
}

export function decode({ base64, mediaType }: ImageResult): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([fromBase64(base64)], { type: mediaType }));
}

/** Draws a screenshot of `area` at `place` on the canvas, paints over `boxes`, and closes the bitmap. */
export function drawCovered(canvas: OffscreenCanvas, place: Box, bitmap: ImageBitmap, area: Box, boxes: Box[]): void {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('No canvas to cover the screenshot on');
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, place.x, place.y, place.width, place.height);
  bitmap.close();
  context.fillStyle = COVER_COLOUR;
  const [across, down] = [place.width / area.width, place.height / area.height];
  for (const box of boxes.filter((each) => showsIn(each, area))) {
    context.fillRect(
      place.x + Math.floor((box.x - area.x) * across) - MARGIN,
      place.y + Math.floor((box.y - area.y) * down) - MARGIN,
      Math.ceil(box.width * across) + 2 * MARGIN + 1,
      Math.ceil(box.height * down) + 2 * MARGIN + 1,
    );
  }
}

function showsIn(box: Box, area: Box): boolean {
  return box.width > 0 && box.height > 0 && overlaps(box, area);
}

async function encode(canvas: OffscreenCanvas, type: string): Promise<ImageResult> {
  for (const quality of QUALITIES) {
    const blob = await canvas.convertToBlob({ type, quality });
    if (Math.ceil(blob.size / 3) * 4 <= MAX_BASE64_LENGTH)
      return { mediaType: blob.type, base64: await toBase64(blob) };
  }
  throw new Error('The screenshot is too large at every quality');
}
