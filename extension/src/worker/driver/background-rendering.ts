import type { Cdp } from './cdp';

/** An agent's calls come in bursts, and starting again costs a frame or two. */
const STOP_DELAY_MS = 3000;

/**
 * Keeps a background tab rendering. Chrome otherwise draws it once a second, which delays pointer moves, scroll events
 * and animations and hangs screenshots. A tiny screencast forces frames; its images are never read.
 */
export class BackgroundRendering {
  #users = 0;
  #started?: Promise<unknown>;
  #stopTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly cdp: Cdp) {}

  /** Whether a command that needs frames is running. */
  get isInUse(): boolean {
    return this.#users > 0;
  }

  /** Keeps the tab drawing until a little after `signal` aborts. */
  enableDuring(signal: AbortSignal): void {
    this.#users++;
    clearTimeout(this.#stopTimer);
    signal.addEventListener('abort', () => {
      if (--this.#users === 0) this.#stopTimer = setTimeout(() => this.#stop(), STOP_DELAY_MS);
    });
  }

  /** Starts the screencast if needed. A screencast left by a previous worker is reused. */
  async ensure(): Promise<void> {
    if (this.#users === 0) return;
    // Unacknowledged, it sends only its first few pictures.
    const options = { format: 'jpeg', quality: 1, maxWidth: 16, maxHeight: 16 } as const;
    this.#started ??= this.cdp.send('Page.startScreencast', options).catch((error) => {
      if (!/already active/.test(String(error))) this.forget();
    });
    await this.#started;
  }

  forget(): void {
    this.#started = undefined;
  }

  #stop(): void {
    this.forget();
    this.cdp.send('Page.stopScreencast').catch(() => {});
  }
}
