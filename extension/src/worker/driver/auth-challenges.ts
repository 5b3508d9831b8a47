import { onWebRequest, type RequestFilter } from './web-requests';

/** The requests of a tab's frames and scripts that wait for the person to answer Chrome's sign-in prompt. */
export class AuthChallenges {
  /** By webRequest's id, which the debugger does not know. */
  readonly #waiting = new Set<string>();
  #watching = false;

  constructor(
    private readonly tabId: number,
    private readonly ended: AbortSignal,
    private readonly onChallenge: () => void,
  ) {}

  get isPending(): boolean {
    return this.#waiting.size > 0;
  }

  /** Watches from now until the Tab ends. */
  watch(): void {
    if (this.#watching) return;
    this.#watching = true;
    const filter: RequestFilter = { types: ['sub_frame', 'xmlhttprequest'], tabId: this.tabId };
    onWebRequest('onAuthRequired', filter, this.ended, ({ requestId }) => {
      this.#waiting.add(requestId);
      this.onChallenge();
    });
    for (const name of ['onResponseStarted', 'onErrorOccurred'] as const) {
      onWebRequest(name, filter, this.ended, ({ requestId }) => this.#waiting.delete(requestId));
    }
  }
}
