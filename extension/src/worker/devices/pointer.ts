import type { At, Size } from '../../protocol/device-messages';
import type { Point } from '../../protocol/wire';
import {
  type DragData,
  dragStep,
  type Input,
  interceptDrags,
  mouseDown,
  mouseDrag,
  mouseMove,
  mouseUp,
  mouseWheel,
  onDragIntercepted,
} from '../driver/input';
import type { Tab } from '../driver/tab';

/** How a tab is laid out for a device. The view keeps it up to date. */
export interface Layout {
  /** Zero until the device has been sent a picture of this tab. */
  size: Size;
  /** The page's own scaling, which is below 1 for a page that was not made for phones. */
  pageScale: number;
  /** The computer's zoom for this site. A phone's layout ignores it, but Chrome still applies it to the mouse. */
  zoom: number;
}

interface Drag {
  at: Point;
  /** Set once the page has started a native drag. */
  data?: DragData;
  stop: AbortController;
}

/** Turns a finger's gestures into mouse events, since the page was loaded for a mouse. */
export class Pointer {
  #drag?: Drag;

  constructor(
    private readonly tab: Tab,
    private readonly layout: Layout,
  ) {}

  hover(at: At): Input[] {
    return [mouseMove(this.#pointOf(at))];
  }

  tap(at: At): Input[] {
    const point = this.#pointOf(at);
    return [mouseDown(point, 'left'), mouseUp(point, 'left')];
  }

  scroll(at: At, by: At): Input[] {
    // Chrome itself scales a wheel's distance to the page.
    const { size } = this.layout;
    return [mouseWheel(this.#pointOf(at), { x: by.x * size.width, y: by.y * size.height })];
  }

  press(at: At): Input[] {
    const released = this.release();
    const drag: Drag = { at: this.#pointOf(at), stop: new AbortController() };
    this.#drag = drag;
    // Otherwise a draggable element would start a drag on the computer's desktop, which no event here can end.
    interceptDrags(this.tab).catch(() => {});
    onDragIntercepted(this.tab, drag.stop.signal, (data) => {
      drag.data = data;
    });
    return [...released, mouseDown(drag.at, 'left')];
  }

  move(at: At): Input[] {
    const drag = this.#drag;
    if (!drag) return [];
    drag.at = this.#pointOf(at);
    return drag.data
      ? [dragStep('dragEnter', drag.at, drag.data), dragStep('dragOver', drag.at, drag.data)]
      : [mouseDrag(drag.at)];
  }

  /** Ends a drag, if there is one, where it has got to. */
  release(): Input[] {
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.stop.abort();
    if (!drag) return [];
    return [...(drag.data ? [dragStep('drop', drag.at, drag.data)] : []), mouseUp(drag.at, 'left')];
  }

  #pointOf({ x, y }: At): Point {
    const { size, pageScale, zoom } = this.layout;
    return { x: (x * size.width) / pageScale / zoom, y: (y * size.height) / pageScale / zoom };
  }
}
