import type { Bytes } from '../common/devices/bytes';
import {
  type At,
  type Field,
  type FromDevice,
  isEdit,
  MAX_UPLOAD_BYTES,
  type PageInput,
  type Probe,
  type Size,
  type ToDevice,
} from '../protocol/device-messages';
import { Picture } from './picture';
import type { NOTICES } from './problems';
import { Store } from './store';

const FILE_PART_BYTES = 64 * 1024;
const PROBE_TIMEOUT_MS = 1500;
/** These are aimed at a picture, which may be out of date once the connection is back. */
const POINTER_INPUTS: PageInput['type'][] = ['hover', 'tap', 'press', 'drag', 'release', 'scroll'];

export interface RemotePageState {
  /** Whether this channel has had a picture, which shows that the extension is ready for input. */
  isLive: boolean;
  fields: Field[];
  /** Whether `fields` shows the effect of every input so far. */
  isSettled: boolean;
  isUploading: boolean;
  /** Rises when inputs may have been lost, so that the device's own inputs start again from the page's values. */
  losses: number;
  notice?: keyof typeof NOTICES;
}

/**
 * The device's side of the page that it shows. An input is sent at most once. What is typed while the connection is
 * down waits for it, unless an earlier input was unconfirmed: then the page's state is unknown, and the person is told.
 */
export class RemotePage {
  readonly state = new Store<RemotePageState>({
    isLive: false,
    fields: [],
    isSettled: true,
    isUploading: false,
    losses: 0,
  });
  readonly picture = new Picture();
  #size?: Size;
  /** The last origin that the extension has named. */
  #origin?: string;
  #waiting: (() => void)[] = [];
  /** Starts from the clock, so that the numbers also rise across a reload of this page. */
  #lastNumber = Date.now();
  #lastEdit = 0;
  /** The last input that may have changed the page. A hover does not. */
  #lastChange = 0;
  #applied = 0;
  #probe?: { number: number; resolve(probe: Probe | undefined): void };
  #hasLostInput: boolean;

  constructor(
    private readonly send: (message: FromDevice, payload?: Uint8Array) => void,
    hasLostInput = false,
  ) {
    this.#hasLostInput = hasLostInput;
  }

  get hasUnconfirmedInput(): boolean {
    return this.#hasLostInput || this.#waiting.length > 0 || (this.#isLive && this.#lastChange > this.#applied);
  }

  get hasSize(): boolean {
    return this.#size !== undefined;
  }

  get #isLive(): boolean {
    return this.state.value.isLive;
  }

  /** The number of the last edit that the person takes to have reached the page, or 0. */
  get lastEdit(): number {
    return this.#lastEdit;
  }

  resize(size: Size): void {
    if (JSON.stringify(size) === JSON.stringify(this.#size)) return;
    this.#size = size;
    this.send({ type: 'size', size });
  }

  input(input: PageInput, fileContents: ArrayBuffer[] = []): void {
    const number = ++this.#lastNumber;
    const sendNow = () => {
      this.#sendFiles(fileContents);
      this.send({ type: 'input', number, input });
      if (input.type !== 'hover') this.#lastChange = number;
      if (isEdit(input)) this.#lastEdit = number;
    };
    const typedAt = this.#origin;
    const sendLater = () => (this.#origin === typedAt ? sendNow() : this.#reportLoss());
    if (isEdit(input)) this.#lastEdit = number;
    // Back and Reload are also the way out of a page that has no picture.
    if (this.#isLive || input.type === 'back' || input.type === 'reload') sendNow();
    else if (!POINTER_INPUTS.includes(input.type) && !this.#hasLostInput) this.#waiting.push(sendLater);
    // A redraw would delay the message, and only a native input's own text needs protecting from an older report.
    if (!POINTER_INPUTS.includes(input.type)) this.#updateSettled();
  }

  /** Moves the pointer, and resolves to what is under it if the extension answers in time. */
  hover(at: At): Promise<Probe | undefined> {
    this.input({ type: 'hover', at });
    return new Promise((resolve) => {
      this.#probe = { number: this.#lastNumber, resolve };
      setTimeout(resolve, PROBE_TIMEOUT_MS);
    });
  }

  /** Gives files to a field, or else to the page's open file chooser. */
  async upload(fieldId: string | undefined, files: File[]): Promise<void> {
    if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD_BYTES) return this.showNotice('files_too_large');
    const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
    const heads = files.map(({ name, type, size }) => ({ name, mediaType: type, size }));
    this.state.update({ isUploading: true });
    this.input({ type: 'files', fieldId, files: heads }, contents);
  }

  /** Runs `then` once the inputs that wait for the connection have been sent. */
  afterInputs(then: () => void): void {
    if (this.#waiting.length > 0) this.#waiting.push(then);
    else then();
  }

  showNotice(notice: RemotePageState['notice']): void {
    this.state.update({ notice });
  }

  receive(message: ToDevice, payload: Bytes): void {
    switch (message.type) {
      case 'picture':
        this.picture.addPart(message, payload);
        this.send({ type: 'received' });
        this.#goLive();
        break;
      case 'fields':
        this.#applied = message.applied;
        this.state.update({ fields: message.fields });
        this.#updateSettled();
        break;
      case 'probed':
        if (message.number === this.#probe?.number) this.#probe.resolve(message.probe);
        break;
      case 'notice':
        this.showNotice(message.notice);
        if (message.notice === 'input_failed') {
          this.state.update({ losses: this.state.value.losses + 1 });
          this.send({ type: 'failure_seen' });
        }
        if (message.notice === 'input_failed' || message.notice === 'done_withheld') this.#lastEdit = 0;
        break;
    }
  }

  onConnected(): void {
    // A Back or Reload that was pressed without a channel will never be confirmed.
    this.#lastChange = 0;
    if (this.#size) this.send({ type: 'size', size: this.#size });
  }

  onDisconnected(): void {
    this.#hasLostInput ||= this.#isLive && this.#lastChange > this.#applied;
    this.state.update({ isLive: false });
    this.#lastChange = 0;
  }

  /** The person no longer has the page here. */
  forget(): void {
    this.onDisconnected();
    this.#hasLostInput = false;
    this.#waiting = [];
    this.#lastEdit = 0;
    this.clearPicture();
    this.state.update({ isSettled: true, isUploading: false, notice: undefined });
  }

  /** Text that waits for the connection is sent only to the origin at which it was typed. */
  setOrigin(origin: string | undefined): void {
    this.#origin = origin ?? this.#origin;
  }

  clearPicture(): void {
    this.picture.clear();
    this.state.update({ fields: [] });
  }

  #goLive(): void {
    if (this.#isLive) return;
    this.state.update({ isLive: true });
    if (this.#hasLostInput) this.#reportLoss();
    this.#hasLostInput = false;
    // From here on the person sees what the page has.
    this.#lastEdit = 0;
    for (const send of this.#waiting.splice(0)) send();
    this.#updateSettled();
  }

  #reportLoss(): void {
    const { notice, losses } = this.state.value;
    this.state.update({ notice: notice === 'done_withheld' ? notice : 'input_lost', losses: losses + 1 });
  }

  #sendFiles(contents: ArrayBuffer[]): void {
    contents.forEach((content, index) => {
      for (let offset = 0; offset === 0 || offset < content.byteLength; offset += FILE_PART_BYTES) {
        const part = new Uint8Array(content).subarray(offset, offset + FILE_PART_BYTES);
        this.send({ type: 'file_part', isFirst: index === 0 && offset === 0 }, part);
      }
    });
  }

  #updateSettled(): void {
    const isSettled = this.#isLive && this.#waiting.length === 0 && this.#applied >= this.#lastChange;
    this.state.update({ isSettled, isUploading: this.state.value.isUploading && !isSettled });
  }
}
