import type { EventParams, TabEvent } from './cdp';
import { isHeartbeat, PushChannels, SocketMessages } from './push-channels';
import { LONG_POLL, pathAndQueryOf } from './request-urls';

/** The requests that can change what a page says, and that have an end to wait for. */
const AWAITED_TYPES = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);
/** How long after its headers a body is waited for that may be a stream, or that the page may never read. */
const BODY_MS = 1000;
/** A question that a page asks this often by itself is a poll. */
const POLLS = 2;
/** A page that has saved something asks this soon for the list that shows it, which it may also poll. */
const REFRESH_MS = 250;
const REMEMBERED_QUESTIONS = 200;

interface Request {
  readonly path: string;
  readonly writes: boolean;
  readonly sessionId?: string;
  readonly frameId?: string;
  /** The action that is taken to have caused it. */
  readonly cause?: Cause;
  body?: Body;
}

interface Body {
  readonly since: number;
  readonly hasLength: boolean;
  isOnItsWay(): boolean;
}

const EVENT_STREAM: Body = { since: -Infinity, hasLength: false, isOnItsWay: () => false };

/** One action's share of a tab's requests. */
export class Cause {
  /** What starts before this time is the action's, whatever it asks for: an input is being handled. */
  directUntil = 0;
  /** The methods of the requests that it caused, in order. */
  readonly methods: string[] = [];
  /** Until then even a polled address is the action's: one of its writes has just been answered. */
  refreshUntil = 0;
  messages = new SocketMessages();
  readonly #repeats = new Map<string, number>();
  readonly #answers = new Map<string, number>();
  readonly #arrivals = new Map<string, number>();

  /** `waiting` holds the paths that were in flight before the action: asked again, they are long polls. */
  constructor(private readonly waiting: ReadonlySet<string>) {}

  get isDirect(): boolean {
    return performance.now() < this.directUntil;
  }

  claims(path: string, question: string, polled: boolean): boolean {
    if (this.isDirect) return true;
    const repeats = this.#repeats.get(question) ?? 0;
    this.#repeats.set(question, repeats + 1);
    const isOwn = !polled || performance.now() < this.refreshUntil;
    return isOwn && repeats < POLLS && !this.waiting.has(path) && !LONG_POLL.test(path);
  }

  /** Notes a response's headers. Its body's arrival is known only by the URL, and may be told before them. */
  answered({ url, headers, fromServiceWorker }: EventParams<'Network.responseReceived'>['response']): Body {
    const turn = countIn(this.#answers, url);
    const isFromNetwork = /^https?:/.test(url) && !fromServiceWorker;
    return {
      since: performance.now(),
      hasLength: Object.keys(headers).some((name) => /^content-length$/i.test(name)),
      isOnItsWay: () => isFromNetwork && (this.#arrivals.get(url) ?? 0) < turn,
    };
  }

  arrived(url: string): void {
    countIn(this.#arrivals, url.replace(/#.*/, ''));
  }
}

function countIn(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

/** A tab's requests in flight, and which of them an action caused rather than the page's own polling. */
export class Requests {
  readonly pushChannels = new PushChannels();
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

  /** Notes that a response has arrived whole. */
  arrived(url: string): void {
    this.#cause?.arrived(url);
  }

  /** Until when the requests of `cause` are worth waiting for. */
  busyUntil(cause: Cause): number {
    let until = cause.messages.busyUntil();
    for (const { body } of this.#of(cause)) {
      if (!body || (body.hasLength && body.isOnItsWay())) return Infinity;
      until = Math.max(until, body.since + BODY_MS);
    }
    return until;
  }

  /** Whether a body is still coming in, waited for or not. */
  isReceiving(cause: Cause): boolean {
    return this.#of(cause).some(({ body }) => body?.isOnItsWay());
  }

  receive(event: TabEvent): void {
    this.pushChannels.receive(event);
    const { method, params, sessionId } = event;
    switch (method) {
      case 'Network.requestWillBeSent': {
        // A worker's script has no loader, and its end is reported to the worker.
        if (!AWAITED_TYPES.has(params.type ?? '') || !params.loaderId || params.redirectResponse) break;
        const { method: verb, url, postData = '' } = params.request;
        const [path, query] = pathAndQueryOf(url);
        // Polls differ in a counter or a time, while the calls of one GraphQL endpoint differ in words.
        const cause = this.#causeOf(path, `${verb} ${path} ${(query + postData).replace(/[\d.]+/g, '')}`);
        cause?.methods.push(verb);
        this.#inFlight.set(params.requestId, {
          path,
          writes: verb !== 'GET',
          sessionId,
          frameId: params.frameId,
          cause,
        });
        break;
      }
      case 'Network.responseReceived': {
        const request = this.#inFlight.get(params.requestId);
        if (!request?.cause) break;
        if (request.writes) request.cause.refreshUntil = performance.now() + REFRESH_MS;
        const isEndless = params.response.mimeType === 'text/event-stream';
        request.body = isEndless ? EVENT_STREAM : request.cause.answered(params.response);
        break;
      }
      case 'Network.loadingFinished':
      case 'Network.loadingFailed':
        this.#inFlight.delete(params.requestId);
        break;
      case 'Network.webSocketCreated':
        if (this.#cause?.isDirect) this.#cause.messages.sent(true);
        break;
      case 'Network.webSocketFrameSent':
        if (this.#cause?.isDirect || !isHeartbeat(params.response.payloadData)) {
          this.#cause?.messages.sent(this.#cause.isDirect);
        }
        break;
      case 'Network.webSocketFrameReceived':
        if (!isHeartbeat(params.response.payloadData)) this.#cause?.messages.received();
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
    this.pushChannels.forget();
    if (this.#cause) this.#cause.messages = new SocketMessages();
  }

  #of(cause: Cause): Request[] {
    return [...this.#inFlight.values()].filter((request) => request.cause === cause);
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
