import type { EventParams, TabEvent } from '../cdp';
import type { Source, Sources } from './sources';

export interface LoggedRequest {
  readonly method: string;
  readonly url: string;
  readonly source: Source;
  /** An image, style, script or the like, as opposed to a navigation or a script's request. */
  readonly isAsset: boolean;
  /** The status, the failure, or `pending`. */
  outcome: string;
}

const PENDING = 'pending';
const MAX_REQUESTS = 1000;
const MAX_URL_LENGTH = 4000;

/** The requests that a page began while it was watched. */
export class RequestLog {
  #unread = new Set<LoggedRequest>();
  #hasDropped = false;
  readonly #byId = new Map<string, { request: LoggedRequest; frameId?: string; loaderId: string }>();

  constructor(private readonly sources: Sources) {}

  /** The requests that have begun or changed since the last call, and whether more did not fit. */
  take(): { requests: LoggedRequest[]; hasDropped: boolean } {
    const taken = { requests: [...this.#unread], hasDropped: this.#hasDropped };
    this.#unread = new Set();
    this.#hasDropped = false;
    return taken;
  }

  /** The source of a request that this log has seen begin. */
  sourceOf(idOrUrl: string): Source | undefined {
    const found = this.#byId.get(idOrUrl) ?? this.#byId.values().find(({ request }) => request.url === idOrUrl);
    return found?.request.source;
  }

  receive({ method, params, sessionId }: TabEvent): void {
    switch (method) {
      case 'Network.requestWillBeSent':
        this.#begin(params);
        break;
      case 'Network.responseReceived':
        this.#settle(this.#byId.get(params.requestId)?.request, String(params.response.status));
        break;
      case 'Network.loadingFailed': {
        const request = this.#byId.get(params.requestId)?.request;
        const cause = params.corsErrorStatus ? `CORS ${params.corsErrorStatus.corsError}` : params.blockedReason;
        const failure = `failed (${cause ? `blocked: ${cause}` : params.errorText})`;
        // Chrome also reports a response without a body, or one that nobody reads, as cancelled.
        if (request?.outcome === PENDING) this.#settle(request, params.canceled ? 'cancelled' : failure);
        else if (request && !params.canceled) this.#settle(request, `${request.outcome}, then ${failure}`);
        break;
      }
      case 'Page.frameNavigated': {
        const { id, parentId, loaderId } = params.frame;
        const isTop = !sessionId && !parentId;
        this.#abandon((each) => (isTop || each.frameId === id) && each.loaderId !== loaderId);
        break;
      }
      case 'Page.frameDetached':
        if (params.reason === 'remove') this.#abandon(({ frameId }) => frameId === params.frameId);
        break;
    }
  }

  /** Events were missed, so nothing more is known of the requests so far. */
  interrupt(): void {
    this.#abandon(() => true);
    this.#byId.clear();
  }

  #begin(sent: EventParams<'Network.requestWillBeSent'>): void {
    const { requestId, frameId, loaderId, redirectResponse, type = '' } = sent;
    const { method, url } = sent.request;
    const earlier = this.#byId.get(requestId)?.request;
    // A redirect of an unknown request continues one that began while nobody watched, as in a hold.
    if (redirectResponse && !earlier) return;
    if (redirectResponse) this.#settle(earlier, String(redirectResponse.status));
    this.#byId.delete(requestId);
    // A worker's script has no loader, and its end is reported to the worker.
    if (!/^https?:/.test(url) || !loaderId || type === 'Preflight') return;
    const request = {
      method,
      url: url.slice(0, MAX_URL_LENGTH),
      source: this.#sourceFor(sent, earlier),
      isAsset: method === 'GET' && !/^(Document|XHR|Fetch|EventSource)$/.test(type),
      outcome: PENDING,
    };
    this.#byId.set(requestId, { request, frameId, loaderId });
    if (this.#byId.size > MAX_REQUESTS) this.#byId.delete(this.#byId.keys().next().value ?? '');
    this.#markUnread(request);
  }

  #sourceFor({ type, frameId, request }: EventParams<'Network.requestWillBeSent'>, earlier?: LoggedRequest): Source {
    if (type === 'Document') return this.sources.ofNavigation(frameId, request.url);
    if (!earlier) return this.sources.ofFrame(frameId);
    // Where a site redirects to is that site's own information.
    return { top: earlier.source.top, frames: [...earlier.source.frames, earlier.url] };
  }

  #abandon(isGone: (each: { frameId?: string; loaderId: string }) => boolean): void {
    for (const each of this.#byId.values()) {
      if (each.request.outcome === PENDING && isGone(each)) this.#settle(each.request, 'no answer seen');
    }
  }

  #settle(request: LoggedRequest | undefined, outcome: string): void {
    if (!request) return;
    request.outcome = outcome;
    this.#markUnread(request);
  }

  #markUnread(request: LoggedRequest): void {
    this.#unread.add(request);
    if (this.#unread.size <= MAX_REQUESTS) return;
    const [oldest = request] = this.#unread;
    this.#unread.delete(this.#unread.values().find(({ isAsset }) => isAsset) ?? oldest);
    this.#hasDropped = true;
  }
}
