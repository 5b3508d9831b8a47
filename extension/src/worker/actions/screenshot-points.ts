import { CommandError } from '../../protocol/failure';
import type { Point } from '../../protocol/wire';
import { type Target, topDocument } from '../documents';
import { screenshotScaleOf } from '../reading/screenshot-scales';
import type { Action } from './action';
import { enterFrame } from './frames';
import { movePointer, notActionable, type PointerPosition } from './pointer';

/** How many times to move the pointer to a point before concluding that Chrome does not route it there. */
const MAX_POINTER_MOVES = 30;

/** The element at a point. */
export interface Hit {
  readonly target: Target;
  readonly position: PointerPosition;
  readonly isDisabled: boolean;
}

/** Converts a point or a distance from the last screenshot's pixels to CSS pixels. */
export async function fromScreenshot(action: Action, pixel: Point): Promise<Point> {
  const screenshot = screenshotScaleOf(action.access.pageId);
  if (!screenshot) return pixel;
  const document = await action.awaitPage(() => topDocument(action.access));
  if (screenshot.windowWidth !== (await action.callPage(document, 'windowWidth'))) {
    throw new CommandError(
      'invalid_argument',
      'The window was resized or zoomed since the last screenshot. Take x and y from a new one.',
    );
  }
  return { x: pixel.x / screenshot.scale, y: pixel.y / screenshot.scale };
}

/** Finds the element at a point of the top viewport, through frames, which must be granted. Undefined outside it. */
export async function hitAt(action: Action, point: Point): Promise<Hit | undefined> {
  let document = await action.awaitPage(() => topDocument(action.access));
  for (let inner = point; ; ) {
    const [, found] = await Promise.all([action.watch(document), action.callPage(document, 'elementAtPoint', inner)]);
    if (!found) return undefined;
    const target = { document, ref: found.ref };
    if (!found.inner) return { target, position: { point, inner }, isDisabled: found.disabled };
    document = await enterFrame(action, target);
    inner = found.inner;
  }
}

export async function hitInScreenshot(action: Action, pixel: Point): Promise<Hit> {
  const hit = await hitAt(action, await fromScreenshot(action, pixel));
  if (hit) return hit;
  throw new CommandError(
    'invalid_argument',
    `${pixel.x},${pixel.y} lies outside the viewport. Take x and y from a screenshot without full_page or ref.`,
  );
}

/** Moves the pointer to a point, and guards the next press from hitting another element. */
export async function moveToHit(action: Action, { target, position, isDisabled }: Hit): Promise<PointerPosition> {
  let obstacle = isDisabled ? 'is disabled' : undefined;
  for (let moves = 0; !isDisabled && moves < MAX_POINTER_MOVES; moves++) {
    await movePointer(action, position.point);
    obstacle = await action.callPage(target.document, 'expectPress', target.ref, position.inner);
    if (!obstacle) return position;
    await action.callPage(target.document, 'nextFrame');
  }
  throw await notActionable(action, target, obstacle ?? '');
}
