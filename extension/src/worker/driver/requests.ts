import type { EventParams, TabEvent } from './cdp';
import { isHeartbeat, PushChannels, SocketMessages } from './push-channels';
import { LONG_POLL, pathAndQueryOf } from './request-urls';

/** The requests that can change what a page says, and that have an end to wait for. */
const AWAITED_TYPES = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);
/** How long after its headers a body is waited for that may be a stream, or that the page may never read. */
const BODY_TIMEOUT_MS = 1000;
/** A request that the page repeats this often on its own counts as polling. */
const POLL_THRESHOLD = 2;
/** After a write, a page refetches its list within this time, possibly from a URL that it also polls. */
const REFRESH_WINDOW_MS = 250;
const MAX_SIGNATURES = 200;

interface Request {
  readonly path: string;
  readonly writes: boolean;
  readonly sessionId?: string;
  readonly frameId?: string;
  /** The action that is taken to have caused it. */
  readonly traffic?: ActionTraffic;
  body?: Body;
}

interface Body {
  readonly since: number;
  readonly hasLength: boolean;
  isArriving(): boolean;
}

const EVENT_STREAM: Body = { since: -Infinity, hasLength: false, isArriving: () => false };

/** The requests and WebSocket messages attributed to one action. */
export class ActionTraffic {
  /** Any request that starts before this time belongs to the action, because an input is being handled. */
  directUntil = 0;
  /** The methods of the requests that it caused, in order. */
  readonly methods: string[] = [];
  /** Until this time even a polled URL belongs to the action, because one of its writes was just answered. */
  refreshUntil = 0;
  messages = new SocketMessages();
  readonly #repeats = new Map<string, number>();
  readonly #answers = new Map<string, number>();
  readonly #arrivals = new Map<string, number>();

  /** `earlierPaths` were in flight before the action. If requested again, they count as long polls. */
  constructor(private readonly earlierPaths: ReadonlySet<string>) {}

  get isDirect(): boolean {
    return performance.now() < this.directUntil;
  }

  claims(path: string, signature: string, polled: boolean): boolean {
    if (this.isDirect) return true;
    const repeats = this.#repeats.get(signature) ?? 0;
    this.#repeats.set(signature, repeats + 1);
    const isOwn = !polled || performance.now() < this.refreshUntil;
    return isOwn && repeats < POLL_THRESHOLD && !this.earlierPaths.has(path) && !LONG_POLL.test(path);
  }

  /** Records a response's headers. The end of its body is matched only by URL, and may be reported first. */
  recordResponse({ url, headers, fromServiceWorker }: EventParams<'Network.responseReceived'>['response']): Body {
    const ordinal = countIn(this.#answers, url);
    const isFromNetwork = /^https?:/.test(url) && !fromServiceWorker;
    return {
      since: performance.now(),
      hasLength: Object.keys(headers).some((name) => /^content-length$/i.test(name)),
      isArriving: () => isFromNetwork && (this.#arrivals.get(url) ?? 0) < ordinal,
    };
  }

  recordArrival(url: string): void {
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
  #traffic?: ActionTraffic;

  /** Attributes the requests that follow to an action, until `signal` aborts. */
  attribute(signal: AbortSignal): ActionTraffic {
    const traffic = new ActionTraffic(new Set([...this.#inFlight.values()].map((request) => request.path)));
    this.#traffic = traffic;
    signal.addEventListener('abort', () => {
      if (this.#traffic === traffic) this.#traffic = undefined;
    });
    return traffic;
  }

  /** Records that a response has arrived whole. */
  recordArrival(url: string): void {
    this.#traffic?.recordArrival(url);
  }

  /** The time until which to wait for the requests in `traffic`. */
  busyUntil(traffic: ActionTraffic): number {
    let until = traffic.messages.busyUntil();
    for (const { body } of this.#requestsOf(traffic)) {
      if (!body || (body.hasLength && body.isArriving())) return Infinity;
      until = Math.max(until, body.since + BODY_TIMEOUT_MS);
    }
    return until;
  }

  /** Whether a body is still coming in, waited for or not. */
  isReceiving(traffic: ActionTraffic): boolean {
    return this.#requestsOf(traffic).some(({ body }) => body?.isArriving());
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
        const traffic = this.#claimedBy(path, `${verb} ${path} ${(query + postData).replace(/[\d.]+/g, '')}`);
        traffic?.methods.push(verb);
        this.#inFlight.set(params.requestId, {
          path,
          writes: verb !== 'GET',
          sessionId,
          frameId: params.frameId,
          traffic,
        });
        break;
      }
      case 'Network.responseReceived': {
        const request = this.#inFlight.get(params.requestId);
        if (!request?.traffic) break;
        if (request.writes) request.traffic.refreshUntil = performance.now() + REFRESH_WINDOW_MS;
        const isEndless = params.response.mimeType === 'text/event-stream';
        request.body = isEndless ? EVENT_STREAM : request.traffic.recordResponse(params.response);
        break;
      }
      case 'Network.loadingFinished':
      case 'Network.loadingFailed':
        this.#inFlight.delete(params.requestId);
        break;
      case 'Network.webSocketCreated':
        if (this.#traffic?.isDirect) this.#traffic.messages.recordSent(true);
        break;
      case 'Network.webSocketFrameSent':
        if (this.#traffic?.isDirect || !isHeartbeat(params.response.payloadData)) {
          this.#traffic?.messages.recordSent(this.#traffic.isDirect);
        }
        break;
      case 'Network.webSocketFrameReceived':
        if (!isHeartbeat(params.response.payloadData)) this.#traffic?.messages.recordReceived();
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
    if (this.#traffic) this.#traffic.messages = new SocketMessages();
  }

  #requestsOf(traffic: ActionTraffic): Request[] {
    return [...this.#inFlight.values()].filter((request) => request.traffic === traffic);
  }

  #claimedBy(path: string, signature: string): ActionTraffic | undefined {
    const unprompted = this.#unprompted.get(signature) ?? 0;
    if (this.#traffic?.claims(path, signature, unprompted >= POLL_THRESHOLD)) return this.#traffic;
    if (this.#unprompted.size >= MAX_SIGNATURES) this.#unprompted.clear();
    this.#unprompted.set(signature, unprompted + 1);
    return undefined;
  }

  #drop(isGone: (request: Request) => boolean): void {
    for (const [id, request] of this.#inFlight) if (isGone(request)) this.#inFlight.delete(id);
  }
}
