import type { At } from '../protocol/device-messages';
import type { Box } from '../protocol/page-calls/reading';
import type { Point } from '../protocol/wire';
import { Store } from './store';

const MAX_SCALE = 5;
const REVEAL_MARGIN_PX = 24;

/** Where the picture is, from the stage's top left corner. It is as wide as the stage until the person pinches. */
export class Zoom {
  readonly place = new Store<Box>({ x: 0, y: 0, width: 0, height: 0 });
  #stage = { width: 0, height: 0 };
  #ratio = 1;

  /** @param ratio the picture's height over its width */
  fit(stage: { width: number; height: number }, ratio: number): void {
    const isTurned = stage.width !== this.#stage.width;
    this.#stage = stage;
    this.#ratio = ratio;
    this.#moveTo(isTurned ? { x: 0, y: 0, width: stage.width } : this.place.value);
  }

  shareOf({ x, y }: Point): At {
    const place = this.place.value;
    return { x: (x - place.x) / place.width, y: (y - place.y) / place.height };
  }

  canPan(axis: 'x' | 'y'): boolean {
    const side = axis === 'x' ? 'width' : 'height';
    return this.place.value[side] > this.#stage[side] * 1.03;
  }

  /** Moves the picture as far as its edges allow, and returns the rest of the movement. */
  pan(by: Point): Point {
    const before = this.place.value;
    this.#moveTo({ ...before, x: before.x + by.x, y: before.y + by.y });
    const after = this.place.value;
    return { x: by.x - (after.x - before.x), y: by.y - (after.y - before.y) };
  }

  /** Scales the picture by `factor`, so that the spot that was at `from` comes to be at `to`. */
  pinch(factor: number, from: Point, to: Point): void {
    const spot = this.shareOf(from);
    const width = Math.min(Math.max(this.place.value.width * factor, this.#stage.width), this.#stage.width * MAX_SCALE);
    this.#moveTo({ x: to.x - spot.x * width, y: to.y - spot.y * width * this.#ratio, width });
  }

  /** Moves the picture up, if the keyboard has left a field below the stage. */
  reveal(box: Box): void {
    const { y, height } = rectangleOf(box, this.place.value);
    const below = Math.min(y + height + REVEAL_MARGIN_PX - this.#stage.height, y);
    if (below > 0) this.pan({ x: 0, y: -below });
  }

  #moveTo({ x, y, width }: Point & { width: number }): void {
    const height = width * this.#ratio;
    const inside = (offset: number, room: number) => Math.min(Math.max(offset, room), 0);
    this.place.update({
      x: inside(x, this.#stage.width - width),
      y: inside(y, this.#stage.height - height),
      width,
      height,
    });
  }
}

/** Where a part of the picture is on the stage. */
export function rectangleOf(box: Box, picture: Box): Box {
  return {
    x: picture.x + box.x * picture.width,
    y: picture.y + box.y * picture.height,
    width: box.width * picture.width,
    height: box.height * picture.height,
  };
}
