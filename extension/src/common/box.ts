import type { Box, FrameBox } from '../protocol/page-calls/reading';

// Geometry of rectangles, in CSS pixels.

/** The result has a width or a height of zero if the boxes do not overlap. */
export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(Math.min(a.x + a.width, b.x + b.width) - x, 0),
    height: Math.max(Math.min(a.y + a.height, b.y + b.height) - y, 0),
  };
}

/** Whether `part` is smaller than `whole` by more than borders and rounding explain. */
export function isSmaller(part: Box, whole: Pick<Box, 'width' | 'height'>): boolean {
  return part.width < whole.width - 2 || part.height < whole.height - 2;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.y < b.y + b.height && b.y < a.y + a.height && a.x < b.x + b.width && b.x < a.x + a.width;
}

/** Converts a box from a frame's viewport to its parent's viewport, and clips it to the frame. */
export function outOfFrame({ x, y, width, height }: Box, frame: FrameBox): Box {
  const { scale } = frame;
  return intersection(
    { x: frame.x + x * scale, y: frame.y + y * scale, width: width * scale, height: height * scale },
    frame,
  );
}
