import { topDocument } from '../../documents';
import type { PageAccess } from '../../documents/page-access';
import { decode, drawCovered } from '../../reading/paint-covers';
import { scopeOf } from '../../reading/scope';
import { captureCovered } from '../../reading/screenshot';

/** In CSS pixels. The canvas takes four bytes for each. */
const MAX_PIXELS = 40_000_000;
const MAX_WIDTH = 8000;
const MAX_HEIGHT = 32_000;
/** Chrome repeats or blanks the rest of a capture that is larger than a texture. */
const STRIP_HEIGHT = 8000;

/** Draws the whole page with secrets covered, at one pixel for each CSS pixel. The notes say what is missing. */
export async function pagePicture(access: PageAccess): Promise<{ canvas: OffscreenCanvas; notes: string[] }> {
  const scope = await scopeOf(access, await topDocument(access));
  const pane = await scope.top.call('paneWithHiddenContent');
  const page = await scope.top.call('pageBox');
  const width = Math.min(Math.ceil(page.width), MAX_WIDTH);
  const height = Math.min(Math.ceil(page.height), MAX_HEIGHT, Math.floor(MAX_PIXELS / width));
  const canvas = new OffscreenCanvas(width, height);
  for (let y = 0; y < height; y += STRIP_HEIGHT) {
    const area = { x: 0, y, width, height: Math.min(STRIP_HEIGHT, height - y) };
    const { image, boxes } = await captureCovered(access, scope, 'png', () => ({ area, scale: 1 }));
    drawCovered(canvas, area, await decode(image), area, boxes);
  }
  const notes = [
    (width < page.width || height < page.height) &&
      `The picture is cut: it has the top left ${width} by ${height} pixels of a page of ${Math.ceil(page.width)} by ${Math.ceil(page.height)}.`,
    pane && `The pane [ref=${pane}] holds more than the picture shows of it.`,
    scope.frames.some(({ kind }) => kind === 'ungranted') && 'Frames that you may not read are covered.',
  ];
  return { canvas, notes: notes.filter((note) => typeof note === 'string') };
}
