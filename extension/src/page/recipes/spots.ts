// Converts between a point of the viewport and a place in an element, for a drag that was given in pixels.

import { CommandError } from '../../protocol/failure';
import type { Point, Spot } from '../../protocol/wire';
import { describeElement } from '../reading/describe';
import { elementOf } from '../refs';

const SIZE_TOLERANCE_PX = 2;

export function spotOf(ref: string, point: Point): Spot {
  const { left, top, width, height } = elementOf(ref).getBoundingClientRect();
  return { x: point.x - left, y: point.y - top, width, height };
}

/** Throws if the element has another size, since the same offset may then mean something else. */
export function pointOf(ref: string, spot: Spot, scrolls: boolean): Point {
  const element = elementOf(ref);
  if (scrolls) element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = element.getBoundingClientRect();
  if (Math.abs(width - spot.width) <= SIZE_TOLERANCE_PX && Math.abs(height - spot.height) <= SIZE_TOLERANCE_PX)
    return { x: left + spot.x, y: top + spot.y };
  const [now, then] = [{ width, height }, spot].map((size) => `${Math.round(size.width)}×${Math.round(size.height)}`);
  throw new CommandError(
    'not_actionable',
    `${describeElement(element)} is ${now} pixels, and was ${then} when this drag by pixels was recorded.`,
  );
}
