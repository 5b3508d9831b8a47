import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { PictureFlow, QUALITIES } from './picture-flow';

const MEGABIT = 125;
const FAST = { roundTripMs: 10, bytesPerMs: 50 * MEGABIT };
const SLOW = { roundTripMs: 150, bytesPerMs: MEGABIT };
const CHROME_FRAME_MS = 20;
const CAPTURE_MS = 80;
/** Long enough for a sharp picture on the slowest link here. */
const SETTLE_MS = 60_000;

interface Shown {
  version: number;
  isSharp: boolean;
  at: number;
}

/** A page, its screencast, a link with an unlimited queue, and a phone. A picture's text is padded to its size. */
class Simulation {
  readonly flow = new PictureFlow({
    send: (message, bytes) => this.#transmit(message, bytes),
    captureSharp: () => {
      const picture = this.#pictureOf('sharp', 3 * this.frameBytes);
      return new Promise((resolve) => setTimeout(() => resolve(picture), CAPTURE_MS));
    },
    onQualityChanged: () => setTimeout(() => this.draw(), CHROME_FRAME_MS),
  });
  readonly shown: Shown[] = [];
  /** When the page got each version. */
  readonly changedAt = [performance.now()];
  messages = 0;
  mostFramesOnTheWay = 0;
  #framesOnTheWay = 0;
  #busyUntil = 0;
  #arrivesAt = 0;
  #acknowledgedAt = 0;
  #parts = '';

  constructor(
    public link: typeof FAST,
    private readonly frameBytes: number,
  ) {
    this.draw();
  }

  get level(): number {
    return QUALITIES.indexOf(this.flow.quality);
  }

  get version(): number {
    return this.changedAt.length - 1;
  }

  draw(): void {
    this.flow.offer(this.#pictureOf('frame', this.frameBytes / 2 ** this.level));
  }

  change(): void {
    this.changedAt.push(performance.now());
    this.draw();
  }

  async animate(durationMs: number): Promise<void> {
    for (let passed = 0; passed < durationMs; passed += 50) {
      this.change();
      await vi.advanceTimersByTimeAsync(50);
    }
  }

  /** The longest time that the phone took to show a change made between these times, or a later one. */
  longestDelay(from: number, until: number): number {
    const delays = this.changedAt.map((at, version) =>
      at < from || at > until ? 0 : (this.shown.find((each) => each.version >= version)?.at ?? Infinity) - at,
    );
    return Math.max(...delays);
  }

  #pictureOf(kind: 'frame' | 'sharp', size: number): string {
    return btoa(`${kind} ${this.version} ${size} `.padEnd(size, '.'));
  }

  #transmit({ isFirst, isLast }: { isFirst: boolean; isLast: boolean }, bytes: Uint8Array): void {
    const text = new TextDecoder().decode(bytes);
    const frames = Number(text.startsWith('frame'));
    const now = performance.now();
    this.messages++;
    this.#framesOnTheWay += frames;
    this.mostFramesOnTheWay = Math.max(this.mostFramesOnTheWay, this.#framesOnTheWay);
    // Messages keep their order when the link changes.
    this.#busyUntil = Math.max(this.#busyUntil, now) + Math.ceil(bytes.length / this.link.bytesPerMs);
    this.#arrivesAt = Math.max(this.#arrivesAt, this.#busyUntil + Math.ceil(this.link.roundTripMs / 2));
    this.#acknowledgedAt = Math.max(this.#acknowledgedAt, this.#busyUntil + this.link.roundTripMs);
    setTimeout(() => {
      this.#parts = isFirst ? text : this.#parts + text;
      if (isLast) this.#show(this.#parts);
    }, this.#arrivesAt - now);
    setTimeout(() => {
      this.#framesOnTheWay -= frames;
      this.flow.acknowledge();
    }, this.#acknowledgedAt - now);
  }

  #show(picture: string): void {
    const [kind, version, size] = picture.split(' ');
    expect(picture.length).toBe(Math.floor(Number(size)));
    this.shown.push({ version: Number(version), isSharp: kind === 'sharp', at: performance.now() });
  }
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe('the flow of pictures', () => {
  const links = fc.record({
    roundTripMs: fc.integer({ min: 2, max: 600 }),
    bytesPerMs: fc.constantFrom(MEGABIT / 4, MEGABIT, 5 * MEGABIT, 50 * MEGABIT),
  });
  const steps = fc.record({
    event: fc.oneof(fc.constantFrom('change', 'redraw', 'input', 'animate'), { arbitrary: links, weight: 1 }),
    pauseMs: fc.oneof(fc.nat(100), fc.nat(1500)),
  });

  it('has at most two frames on their way, ends with the sharp last picture, and then sends nothing', async () => {
    const sizes = fc.integer({ min: 2000, max: 60_000 });
    const property = fc.asyncProperty(
      links,
      sizes,
      fc.array(steps, { maxLength: 30, size: 'max' }),
      async (link, size, script) => {
        vi.clearAllTimers();
        const view = new Simulation(link, size);
        for (const { event, pauseMs } of script) {
          if (event === 'change') view.change();
          else if (event === 'redraw') view.draw();
          else if (event === 'input') view.flow.onInput();
          else if (event === 'animate') await view.animate(600);
          else view.link = event;
          await vi.advanceTimersByTimeAsync(pauseMs);
        }
        await vi.advanceTimersByTimeAsync(SETTLE_MS);

        expect(view.mostFramesOnTheWay).toBeLessThanOrEqual(2);
        const versions = view.shown.map(({ version }) => version);
        expect(versions).toEqual(versions.toSorted((a, b) => a - b));
        expect(view.shown.at(-1)).toMatchObject({ version: view.version, isSharp: true });

        const { messages } = view;
        view.draw();
        view.flow.onInput();
        await vi.advanceTimersByTimeAsync(SETTLE_MS);
        expect(view.messages).toBe(messages);
      },
    );
    await fc.assert(property, { seed: 14, numRuns: 150 });
  });

  it('lowers the quality on a slow link, keeps the delay bounded, and recovers on a fast one', async () => {
    const property = fc.asyncProperty(fc.integer({ min: 25_000, max: 200_000 }), async (size) => {
      vi.clearAllTimers();
      const view = new Simulation(FAST, size);
      await view.animate(1000);
      expect(view.level).toBe(0);

      view.link = SLOW;
      await view.animate(5000);
      const adaptedAt = performance.now();
      await view.animate(20_000);
      expect(view.level).toBeGreaterThan(0);
      expect(view.longestDelay(adaptedAt, performance.now() - 1000)).toBeLessThan(500);

      view.link = FAST;
      await view.animate(6000);
      expect(view.level).toBe(0);
    });
    await fc.assert(property, { seed: 14, numRuns: 15 });
  });

  it('keeps the best quality on a link that is far but fast', async () => {
    const view = new Simulation({ ...FAST, roundTripMs: 500 }, 60_000);
    await view.animate(5000);
    expect(view.level).toBe(0);
  });

  it('sends only one frame that is too large for the link', async () => {
    const view = new Simulation(SLOW, 125_000);
    await view.animate(3000);
    const [first, second] = view.shown.map(({ at }) => at);
    expect(Number(second) - Number(first)).toBeLessThan(400);
  });

  it('does not send a still page again at a lower quality', async () => {
    const view = new Simulation(SLOW, 60_000);
    await vi.advanceTimersByTimeAsync(SETTLE_MS);
    expect(view.shown.map(({ isSharp }) => isSharp)).toEqual([false, true]);
    view.change();
    expect(view.level).toBeGreaterThan(0);
  });

  it('does not make a change wait for the rest of a sharp picture', async () => {
    const view = new Simulation(SLOW, 60_000);
    await vi.advanceTimersByTimeAsync(1000);
    view.change();
    await vi.advanceTimersByTimeAsync(400);
    expect(view.shown).toMatchObject([
      { version: 0, isSharp: false },
      { version: 1, isSharp: false },
    ]);
  });
});
