// Records and replays a drag that was given in pixels. A screenshot's pixels become places in elements, in CSS pixels.

import { CommandError } from '../../protocol/failure';
import type { ActionDetails, DragPointer, Point, Spot } from '../../protocol/wire';
import { type Target, topDocument } from '../documents';
import type { PageAccess } from '../documents/page-access';
import { screenshotScaleOf } from '../reading/screenshot-scales';

const scaled = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
const scaleOf = (pageId: string) => screenshotScaleOf(pageId)?.scale ?? 1;

export function inCssPixels(pageId: string, pixel: Point): Point {
  return scaled(pixel, 1 / scaleOf(pageId));
}

/** The place of a screenshot's pixel in the element that is there. Undefined in a frame. */
export async function spotAt(access: PageAccess, { document, ref }: Target, pixel: Point): Promise<Spot | undefined> {
  if (document.frameId !== 0) return undefined;
  return document.call('spotOf', ref, inCssPixels(access.pageId, pixel));
}

/** The arguments that repeat a drag between these elements. Throws if a recorded place is not as it was. */
export async function dragArguments(
  access: PageAccess,
  source: Target,
  destination: Target | undefined,
  { start, end, by }: ActionDetails,
): Promise<Omit<DragPointer, 'type' | 'pageId'>> {
  if (start) await source.document.call('pointOf', source.ref, start, true);
  if (end) await destination?.document.call('pointOf', destination.ref, end, true);
  const point = start && (await pixelOf(access, source, start));
  const toPoint = end && destination && (await pixelOf(access, destination, end));
  return {
    ...(point ? { point } : { ref: source.ref }),
    ...(toPoint ? { toPoint } : { to: destination?.ref }),
    by: by && scaled(by, scaleOf(access.pageId)),
  };
}

async function pixelOf(access: PageAccess, { document, ref }: Target, spot: Spot): Promise<Point> {
  const point = await document.call('pointOf', ref, spot, false);
  const hit = await (await topDocument(access)).call('elementAtPoint', point);
  if (hit?.ref === ref) return scaled(point, scaleOf(access.pageId));
  throw new CommandError(
    'not_actionable',
    'The place where this drag by pixels was recorded is out of view, or something else is there now.',
  );
}
