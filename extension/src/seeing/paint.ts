import { fromBase64, toBase64 } from '../protocol/base64';
import type { ImageResult } from '../protocol/wire';
import { type Box, overlaps } from './box';

const COVER_COLOUR = '#555';
/** Glyphs reach a little beyond their boxes. */
const MARGIN = 2;

/** A picture of `area` with the boxes painted over. Both are in the page's coordinates. */
export async function painted(image: ImageResult, area: Box, boxes: Box[]): Promise<ImageResult> {
  const showing = boxes.filter((box) => box.width > 0 && box.height > 0 && overlaps(box, area));
  if (showing.length === 0) return image;
  const bitmap = await createImageBitmap(new Blob([fromBase64(image.base64)], { type: image.mediaType }));
  const canvas = new OffscreenCanvas(area.width, area.height);
  const context = canvas.getContext('2d');
  if (!context) throw new Error('No canvas to cover the screenshot on');
  context.drawImage(bitmap, 0, 0, area.width, area.height);
  bitmap.close();
  context.fillStyle = COVER_COLOUR;
  for (const { x, y, width, height } of showing) {
    const [left, top] = [Math.floor(x - area.x) - MARGIN, Math.floor(y - area.y) - MARGIN];
    context.fillRect(left, top, Math.ceil(width) + 2 * MARGIN, Math.ceil(height) + 2 * MARGIN);
  }
  const blob = await canvas.convertToBlob({ type: image.mediaType, quality: 0.8 });
  return { mediaType: blob.type, base64: await toBase64(blob) };
}
