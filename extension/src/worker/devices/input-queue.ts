import type { Bytes } from '../../common/devices/bytes';
import { isEdit, MAX_UPLOAD_BYTES, type PageInput, type ToDevice } from '../../protocol/device-messages';
import type { ShownTab } from './shown-tab';

/** Inputs that have waited this long behind a frozen page are no longer what the person means. */
const MAX_INPUT_AGE_MS = 10_000;

interface Listener {
  send(message: ToDevice): void;
  beforeInput(): void;
  afterChange(): void;
  /** An input that Done may depend on has reached the page. */
  onEdited(number: number): void;
}

/**
 * Applies one channel's inputs in order. After one fails, all that the device sent before it heard of that are dropped:
 * Enter must not send half a code.
 */
export class InputQueue {
  /** The number of the last input that has been applied or dropped. */
  applied = 0;
  #tail: Promise<unknown> = Promise.resolve();
  #lastReceived = 0;
  #dropUpTo = 0;
  #upload = new Blob();

  constructor(private readonly listener: Listener) {}

  /** Resolves once the inputs so far are done with. */
  get idle(): Promise<unknown> {
    return this.#tail;
  }

  /** The device has heard of the failure, so its later inputs count again. */
  resume(): void {
    this.#dropUpTo = Math.min(this.#dropUpTo, this.#lastReceived);
  }

  addFilePart(part: Bytes, isFirst: boolean): void {
    if (isFirst) this.#upload = new Blob();
    if (this.#upload.size + part.length <= MAX_UPLOAD_BYTES) this.#upload = new Blob([this.#upload, part]);
  }

  /** @param shown the tab that the device was shown when the input arrived */
  add(number: number, input: PageInput, shown: ShownTab | undefined): void {
    const [upload, receivedAt] = [this.#upload, performance.now()];
    if (input.type === 'files') this.#upload = new Blob();
    this.#lastReceived = number;
    const apply = async () => {
      if (!shown || performance.now() - receivedAt > MAX_INPUT_AGE_MS) throw new Error('The input is stale.');
      await this.#apply(number, input, shown, upload);
      if (isEdit(input)) this.listener.onEdited(number);
    };
    this.#tail = this.#tail
      .then(() => (number > this.#dropUpTo ? apply() : undefined))
      .catch(() => {
        if (input.type === 'hover') return;
        this.#dropUpTo = Number.POSITIVE_INFINITY;
        shown?.inputs.releasePointer().catch(() => {});
        this.listener.send({ type: 'notice', notice: 'input_failed' });
      })
      .then(() => {
        this.applied = number;
        if (input.type !== 'hover') this.listener.afterChange();
      });
  }

  async #apply(number: number, input: PageInput, { target, inputs, layout }: ShownTab, upload: Blob): Promise<void> {
    this.listener.beforeInput();
    // A gesture starts with `hover`. The zoom belongs to the site, which may have changed since the last one.
    if (input.type === 'hover') layout.zoom = await chrome.tabs.getZoom(target.tab.id);
    await target.lock.liftDuring(() => inputs.apply(input, upload));
    if (input.type === 'hover')
      void inputs.probe().then((probe) => this.listener.send({ type: 'probed', number, probe }));
  }
}
