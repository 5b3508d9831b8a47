import type { Action } from '../action';

/** The inputs, requests and navigations of an action since this object was created. */
export class Effects {
  readonly #inputs: number;
  readonly #requests: number;
  readonly #socketMessages: number;
  readonly #navigations: number;

  constructor(private readonly action: Action) {
    this.#inputs = action.inputsSent;
    this.#requests = action.requests.length;
    this.#socketMessages = action.socketMessages;
    this.#navigations = action.tab.loads.navigationCount;
  }

  get sentInput(): boolean {
    return this.action.inputsSent > this.#inputs;
  }

  /** Whether the page has made a request other than GET. */
  get posted(): boolean {
    return this.action.requests.slice(this.#requests).some((method) => method !== 'GET');
  }

  get requestedOrNavigated(): boolean {
    return this.action.requests.length > this.#requests || this.action.tab.loads.navigationCount > this.#navigations;
  }

  /** A socket's message is no proof of success, as it may only tell that somebody is typing. */
  get mayHaveReachedServer(): boolean {
    return this.requestedOrNavigated || this.action.socketMessages > this.#socketMessages;
  }
}
