import { fromBase64 } from '../../common/base64';
import type { ToDevice } from '../../protocol/device-messages';
import type { ScreencastQuality } from '../driver/screencast';

/** From the best to the smallest. Each is roughly half the size of the one before. */
export const QUALITIES: readonly [ScreencastQuality, ...ScreencastQuality[]] = [
  { jpegQuality: 50, scale: 1 },
  { jpegQuality: 30, scale: 0.8 },
  { jpegQuality: 25, scale: 0.55 },
  { jpegQuality: 20, scale: 0.4 },
  { jpegQuality: 15, scale: 0.28 },
];

const MAX_UNACKNOWLEDGED = 2;
/** The quality falls if a frame takes longer than `SLOW_MS` to transfer, and rises after a run of fast ones. */
const SLOW_MS = 150;
const FAST_MS = 55;
const FAST_FRAMES_TO_RISE = 10;
/** An animation gets a frame this often. Just after an input, frames go out as fast as the link takes them. */
const FRAME_INTERVAL_MS = 100;
const INPUT_RESPONSE_MS = 500;
/**
 * How long a page must be still for a sharp picture. This doubles while it keeps changing by itself, as a clock does.
 */
const FIRST_REST_MS = 400;
const MAX_REST_MS = 3200;
/** A sharp picture goes out in parts, so that a new frame waits for little of it. */
const PART_BYTES = 8 * 1024;

interface Link {
  send(message: Extract<ToDevice, { type: 'picture' }>, bytes: Uint8Array): void;
  captureSharp(): Promise<string | undefined>;
  onQualityChanged(): void;
}

/**
 * Decides which of a page's pictures a device gets. Only the newest frame waits, and at most two are on their way, so a
 * slow link drops frames and lowers the quality, and the delay does not grow. An unchanged page sends nothing.
 */
export class PictureFlow {
  /** Oldest first. Only a frame has a `level`. */
  readonly #unacknowledged: { sentAt: number; level?: number }[] = [];
  #acknowledgedAt = -Infinity;
  /** The screencast's index in `QUALITIES`, and the one that suits the link. They differ until the page changes. */
  #level = 0;
  #wantedLevel = 0;
  #fastFrames = 0;
  /** From sending the last frame to its acknowledgement. */
  #delayMs?: number;
  #newest?: string;
  #isNewestSent = true;
  #sharp?: { bytes: Uint8Array; offset: number };
  #restMs = FIRST_REST_MS;
  #lastFrameAt = -Infinity;
  #lastInputAt = -Infinity;
  #frameTimer?: ReturnType<typeof setTimeout>;
  #restTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly link: Link) {}

  get quality(): ScreencastQuality {
    return QUALITIES[this.#level] ?? QUALITIES[0];
  }

  offer(frame: string): void {
    if (frame === this.#newest) return;
    this.clear();
    this.#newest = frame;
    this.#isNewestSent = false;
    this.#awaitRest();
    this.#sendNext();
  }

  /** Forgets what has not been sent, as when the view goes to another tab. */
  clear(): void {
    clearTimeout(this.#restTimer);
    this.#restTimer = undefined;
    clearTimeout(this.#frameTimer);
    this.#newest = undefined;
    this.#sharp = undefined;
    this.#isNewestSent = true;
  }

  onInput(): void {
    this.#lastInputAt = performance.now();
    this.#restMs = FIRST_REST_MS;
    // Input waits for a sharp picture that is being taken, so none starts in the middle of a gesture.
    if (this.#restTimer !== undefined) this.#awaitRest();
  }

  acknowledge(): void {
    const transferMs = this.#transferMs();
    const sent = this.#unacknowledged.shift();
    this.#acknowledgedAt = performance.now();
    if (sent?.level !== undefined) this.#delayMs = this.#acknowledgedAt - sent.sentAt;
    if (sent?.level === this.#wantedLevel) this.#adapt(transferMs);
    this.#sendNext();
  }

  /** How long the oldest unacknowledged message, if it is a frame, has had the link to itself. */
  #transferMs(): number {
    const [oldest] = this.#unacknowledged;
    return oldest?.level === undefined ? 0 : performance.now() - Math.max(oldest.sentAt, this.#acknowledgedAt);
  }

  #adapt(transferMs: number): void {
    this.#fastFrames = transferMs < FAST_MS ? this.#fastFrames + 1 : 0;
    const steps =
      transferMs > SLOW_MS
        ? Math.max(Math.round(Math.log2(transferMs / SLOW_MS)), 1)
        : -Number(this.#fastFrames >= FAST_FRAMES_TO_RISE);
    if (steps !== 0) this.#fastFrames = 0;
    this.#wantedLevel = Math.min(Math.max(this.#wantedLevel + steps, 0), QUALITIES.length - 1);
  }

  /** The new screencast starts with a frame of the page as it is, which takes the place of the one that waits. */
  #changeQuality(): void {
    this.#level = this.#wantedLevel;
    this.clear();
    this.link.onQualityChanged();
  }

  #awaitRest(): void {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => void this.#sharpen(), this.#restMs);
  }

  async #sharpen(): Promise<void> {
    const frame = this.#newest;
    this.#restTimer = undefined;
    this.#restMs = Math.min(this.#restMs * 2, MAX_REST_MS);
    const sharp = await this.link.captureSharp();
    if (!sharp || frame !== this.#newest) return;
    this.#sharp = { bytes: fromBase64(sharp), offset: 0 };
    this.#sendNext();
  }

  #sendNext(): void {
    if (!this.#isNewestSent && this.#level !== this.#wantedLevel) this.#changeQuality();
    if (!this.#isNewestSent) this.#sendFrame();
    while (this.#isNewestSent && this.#sharp && this.#unacknowledged.length < MAX_UNACKNOWLEDGED) {
      const { bytes, offset } = this.#sharp;
      const isLast = offset + PART_BYTES >= bytes.length;
      this.#sharp = isLast ? undefined : { bytes, offset: offset + PART_BYTES };
      this.#unacknowledged.push({ sentAt: performance.now() });
      this.link.send({ type: 'picture', isFirst: offset === 0, isLast }, bytes.subarray(offset, offset + PART_BYTES));
    }
  }

  #sendFrame(): void {
    const now = performance.now();
    const frames = this.#unacknowledged.filter(({ level }) => level !== undefined);
    // A frame that is overdue shows that the link is full, before its acknowledgement does.
    const isCongested = this.#delayMs === undefined ? frames.length > 0 : this.#transferMs() > SLOW_MS;
    if (this.#newest === undefined || frames.length >= MAX_UNACKNOWLEDGED || isCongested) return;
    const waitMs = now - this.#lastInputAt < INPUT_RESPONSE_MS ? 0 : this.#lastFrameAt + FRAME_INTERVAL_MS - now;
    clearTimeout(this.#frameTimer);
    if (waitMs > 0) {
      this.#frameTimer = setTimeout(() => this.#sendNext(), waitMs);
      return;
    }
    this.#isNewestSent = true;
    this.#lastFrameAt = now;
    if ((this.#delayMs ?? Infinity) >= FAST_MS) this.#sendEmptyPart();
    this.#unacknowledged.push({ sentAt: now, level: this.#level });
    this.link.send({ type: 'picture', isFirst: true, isLast: true }, fromBase64(this.#newest));
  }

  /**
   * The time from this part's acknowledgement to that of the frame behind it leaves out the round trip, which a lower
   * quality would not shorten.
   */
  #sendEmptyPart(): void {
    this.#unacknowledged.push({ sentAt: performance.now() });
    this.link.send({ type: 'picture', isFirst: false, isLast: false }, new Uint8Array());
  }
}
