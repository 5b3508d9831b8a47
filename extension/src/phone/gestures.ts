import type { At, PageInput, Probe } from '../protocol/device-messages';
import type { Point } from '../protocol/wire';
import type { Zoom } from './zoom';

/** A finger that moves less than this taps. */
const SLOP_PX = 8;
/** A finger that rests this long before it moves drags, whatever is under it. */
const HOLD_MS = 450;

interface Page {
  input(input: PageInput): void;
  hover(at: At): Promise<Probe | undefined>;
}

/**
 * What a finger is on: the page, a text field without the focus, a picker that takes taps itself, or an input that
 * takes all but pinches.
 */
export type Target = 'page' | 'field' | 'picker' | 'input';

/** One finger, from when it touches the picture. */
interface Stroke {
  readonly start: Point;
  readonly startedAt: number;
  readonly probe: Promise<Probe | undefined>;
  readonly on: Target;
  /** Set once the finger has moved. Later movements wait behind it, in order. */
  kind?: Promise<'drag' | 'scroll'>;
  last: Point;
}

/** Turns fingers on the stage into taps, drags and scrolls of the page. Pinching zooms the picture on this device. */
export class Gestures {
  readonly #fingers = new Map<number, Point>();
  #stroke?: Stroke;

  constructor(
    private readonly page: Page,
    private readonly zoom: Zoom,
  ) {}

  down(finger: number, point: Point, time: number, on: Target): void {
    this.#endStroke();
    this.#fingers.set(finger, point);
    if (this.#fingers.size > 1 || on === 'input') return;
    const probe = this.page.hover(this.zoom.shareOf(point));
    this.#stroke = { start: point, startedAt: time, probe, on, last: point };
  }

  move(finger: number, point: Point, time: number): void {
    const before = this.#fingers.get(finger);
    if (!before) return;
    const other = [...this.#fingers].find(([id]) => id !== finger)?.[1];
    this.#fingers.set(finger, point);
    if (!other) this.#continueStroke(point, time);
    else
      this.zoom.pinch(
        distance(point, other) / (distance(before, other) || 1),
        middle(before, other),
        middle(point, other),
      );
  }

  #continueStroke(point: Point, time: number): void {
    const stroke = this.#stroke;
    if (!stroke || (!stroke.kind && distance(point, stroke.start) < SLOP_PX)) return;
    stroke.kind ??= this.#classify(stroke, point, time);
    const by = { x: point.x - stroke.last.x, y: point.y - stroke.last.y };
    stroke.last = point;
    void stroke.kind.then((kind) => {
      if (kind === 'drag') this.page.input({ type: 'drag', at: this.zoom.shareOf(point) });
      else this.scroll(stroke.start, by);
    });
  }

  /** Returns whether the finger tapped. */
  up(finger: number): boolean {
    const stroke = this.#stroke;
    this.cancel(finger);
    if (!stroke || stroke.kind) return false;
    if (stroke.on !== 'picker')
      this.page.input({ type: 'tap', at: this.zoom.shareOf(stroke.start), isOnField: stroke.on === 'field' });
    return true;
  }

  cancel(finger: number): void {
    this.#fingers.delete(finger);
    this.#endStroke();
  }

  /** Moves a zoomed picture first, and scrolls the page once the picture is at its edge. */
  scroll(point: Point, by: Point): void {
    const rest = this.zoom.pan(by);
    const { width, height } = this.zoom.place.value;
    if (Math.hypot(rest.x, rest.y) < 0.5) return;
    this.page.input({ type: 'scroll', at: this.zoom.shareOf(point), by: { x: -rest.x / width, y: -rest.y / height } });
  }

  async #classify({ start, startedAt, probe }: Stroke, point: Point, time: number): Promise<'drag' | 'scroll'> {
    const under = await probe;
    const isAcross = Math.abs(point.x - start.x) > Math.abs(point.y - start.y);
    const isHandle = under?.isDraggable || (isAcross && under?.looksLikeSlider);
    const canScroll =
      this.zoom.canPan(isAcross ? 'x' : 'y') || (isAcross ? under?.scrollsX : under?.scrollsY) !== false;
    if (!isHandle && canScroll && time - startedAt < HOLD_MS) return 'scroll';
    this.page.input({ type: 'press', at: this.zoom.shareOf(start) });
    return 'drag';
  }

  #endStroke(): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    void stroke?.kind?.then(
      (kind) => kind === 'drag' && this.page.input({ type: 'release', at: this.zoom.shareOf(stroke.last) }),
    );
  }
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
