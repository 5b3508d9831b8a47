import type { TabEvent } from './cdp';

/** The requests that can change what a page says. Images, beacons, sockets and event streams cannot be waited for. */
const AWAITED_TYPES = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);
/** How long a body may take after its headers. It may be a stream, or one that the page never reads. */
const BODY_MS = 1000;
/** A question that a page asks this often by itself is a poll. */
const POLLS = 2;
const LONG_POLL = /\b(long-?poll\w*|poll(ing)?|comet|socket\.io|sockjs|signalr)\b/i;
const REMEMBERED_QUESTIONS = 200;

interface Request {
  readonly path: string;
  readonly sessionId?: string;
  readonly frameId?: string;
  /** The action that is taken to have caused it. */
  readonly cause?: Cause;
  answeredAt?: number;
}

/** One action's share of a tab's requests. */
export class Cause {
  /** What starts before this time is the action's, whatever it asks for: an input is being handled. */
  directUntil = 0;
  /** The methods of the requests that it caused, in order. */
  readonly methods: string[] = [];
  readonly #repeats = new Map<string, number>();

  /** `waiting` holds the paths that were in flight before the action: asked again, they are long polls. */
  constructor(private readonly waiting: ReadonlySet<string>) {}

  claims(path: string, question: string, polled: boolean): boolean {
    if (performance.now() < this.directUntil) return true;
    const repeats = this.#repeats.get(question) ?? 0;
    this.#repeats.set(question, repeats + 1);
    return !polled && repeats < POLLS && !this.waiting.has(path) && !LONG_POLL.test(path);
  }
}

/** A tab's requests in flight, and which of them an action caused rather than the page's own polling. */
export class Requests {
  readonly #inFlight = new Map<string, Request>();
  readonly #unprompted = new Map<string, number>();
  #cause?: Cause;

  /** Attributes the requests that follow to an action, until `signal` aborts. */
  attribute(signal: AbortSignal): Cause {
    const cause = new Cause(new Set([...this.#inFlight.values()].map((request) => request.path)));
    this.#cause = cause;
    signal.addEventListener('abort', () => {
      if (this.#cause === cause) this.#cause = undefined;
    });
    return cause;
  }

  /** Until when the requests of `cause` are worth waiting for. */
  busyUntil(cause: Cause): number {
    let until = 0;
    for (const request of this.#inFlight.values()) {
      if (request.cause === cause) until = Math.max(until, (request.answeredAt ?? Infinity) + BODY_MS);
    }
    return until;
  }

  receive({ method, params, sessionId }: TabEvent): void {
    switch (method) {
      case 'Network.requestWillBeSent': {
        // A worker's script has no loader, and its end is reported to the worker.
        if (!AWAITED_TYPES.has(params.type ?? '') || !params.loaderId || params.redirectResponse) break;
        const { method: verb, url, postData = '' } = params.request;
        const [path = '', query = ''] = url.slice(0, 2000).split('?');
        // Polls differ in a counter or a time, while the calls of one GraphQL endpoint differ in words.
        const cause = this.#causeOf(path, `${verb} ${path} ${(query + postData).replace(/[\d.]+/g, '')}`);
        cause?.methods.push(verb);
        this.#inFlight.set(params.requestId, { path, sessionId, frameId: params.frameId, cause });
        break;
      }
      case 'Network.responseReceived': {
        const request = this.#inFlight.get(params.requestId);
        if (request) request.answeredAt = params.response.mimeType === 'text/event-stream' ? 0 : performance.now();
        break;
      }
      case 'Network.loadingFinished':
      case 'Network.loadingFailed':
        this.#inFlight.delete(params.requestId);
        break;
      case 'Page.frameNavigated':
        if (!sessionId && !params.frame.parentId) this.forget();
        else this.#drop((request) => request.frameId === params.frame.id);
        break;
      case 'Page.frameDetached':
        this.#drop((request) => request.frameId === params.frameId);
        break;
      case 'Target.detachedFromTarget':
        this.#drop((request) => request.sessionId === params.sessionId);
        break;
    }
  }

  forget(): void {
    this.#inFlight.clear();
    this.#unprompted.clear();
  }

  #causeOf(path: string, question: string): Cause | undefined {
    const unprompted = this.#unprompted.get(question) ?? 0;
    if (this.#cause?.claims(path, question, unprompted >= POLLS)) return this.#cause;
    if (this.#unprompted.size >= REMEMBERED_QUESTIONS) this.#unprompted.clear();
    this.#unprompted.set(question, unprompted + 1);
    return undefined;
  }

  #drop(isGone: (request: Request) => boolean): void {
    for (const [id, request] of this.#inFlight) if (isGone(request)) this.#inFlight.delete(id);
  }
}
