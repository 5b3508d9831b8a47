import type { Tab } from './tab';

const ALL_SITES = ['http://*/*', 'https://*/*'];

/** The requests of a tab's frames and scripts that wait for the person to answer Chrome's sign-in prompt. */
export class Challenges {
  /** By webRequest's id, which the debugger does not know. */
  readonly #waiting = new Set<string>();
  #watching = false;

  constructor(private readonly tab: Tab) {}

  get isPending(): boolean {
    return this.#waiting.size > 0;
  }

  /** Watches from now until the Tab ends. */
  watch(): void {
    if (this.#watching || this.tab.ended.aborted) return;
    this.#watching = true;
    const { onAuthRequired, onResponseStarted, onErrorOccurred } = chrome.webRequest;
    const filter: chrome.webRequest.RequestFilter = {
      urls: ALL_SITES,
      types: ['sub_frame', 'xmlhttprequest'],
      tabId: this.tab.id,
    };
    const onOver = ({ requestId }: { requestId: string }) => void this.#waiting.delete(requestId);
    const onChallenge = ({ requestId }: { requestId: string }): undefined => {
      this.#waiting.add(requestId);
      this.tab.wake();
    };
    onAuthRequired.addListener(onChallenge, filter);
    onResponseStarted.addListener(onOver, filter);
    onErrorOccurred.addListener(onOver, filter);
    this.tab.ended.addEventListener('abort', () => {
      onAuthRequired.removeListener(onChallenge);
      onResponseStarted.removeListener(onOver);
      onErrorOccurred.removeListener(onOver);
    });
  }
}
