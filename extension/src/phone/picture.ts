import type { Bytes } from '../common/devices/bytes';
import { Store } from './store';

/** The page's latest picture, on a canvas. */
export class Picture {
  readonly canvas = document.createElement('canvas');
  /** The picture's height over its width, once there is one. */
  readonly shape = new Store<{ ratio?: number }>({});
  #parts: Bytes[] = [];
  #received = 0;
  #drawn = 0;

  constructor() {
    this.canvas.setAttribute('role', 'img');
    this.canvas.setAttribute('aria-label', 'The live page');
  }

  addPart({ isFirst, isLast }: { isFirst: boolean; isLast: boolean }, part: Bytes): void {
    this.#parts = isFirst ? [part] : [...this.#parts, part];
    // A picture that does not decode leaves the last one on screen.
    if (isLast) this.#draw(new Blob(this.#parts, { type: 'image/jpeg' })).catch(() => {});
  }

  clear(): void {
    this.#drawn = this.#received;
    this.canvas.width = 0;
    this.shape.update({ ratio: undefined });
  }

  async #draw(jpeg: Blob): Promise<void> {
    const number = ++this.#received;
    const bitmap = await createImageBitmap(jpeg);
    const { width, height } = bitmap;
    // A large picture may finish decoding after a later, small one.
    if (number > this.#drawn) {
      this.#drawn = number;
      if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
      this.canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
      // Pictures of one size differ a little in shape at different qualities, which should not move anything.
      if (Math.abs(height / width / (this.shape.value.ratio ?? Infinity) - 1) > 0.02)
        this.shape.update({ ratio: height / width });
    }
    bitmap.close();
  }
}
