import type { EventParams } from './cdp';
import { CDP } from './cdp';
import { documentRequestGuard } from './document-requests';
import { readStream } from './streams';
import type { Tab } from './tab';

/** The response to a navigation, held before Chrome has decided whether to show or to save it. */
export interface PausedResponse {
  readonly url: string;
  readonly status: number;
  readonly headers: Headers;
  /** False for the request of a link with a `download` attribute. */
  readonly isNavigation: boolean;
  /** Takes the body away from Chrome. Stops a little beyond the largest size that a file may have. */
  body(): Promise<Blob>;
}

/** Returns a promise if it takes the response, which is then withheld from the page. */
type ResponseHandler = (response: PausedResponse) => Promise<unknown> | undefined;

type Paused = EventParams<'Fetch.requestPaused'>;

const handlers = new WeakMap<Tab, ResponseHandler>();

/** Sets the handler for the tab's paused responses, replacing any earlier one. */
export function setResponseHandler(tab: Tab, handler: ResponseHandler): void {
  handlers.set(tab, handler);
}

/** Every paused request is answered, or its frame would load for ever. */
export async function answerPaused(tab: Tab, paused: Paused, sessionId: string | undefined): Promise<void> {
  const { requestId } = paused;
  const isSent = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
  const isWithheld = await (isSent ? isTaken(tab, paused, sessionId) : isBlocked(tab, paused, sessionId));
  const answer = isWithheld
    ? tab[CDP].send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }, sessionId)
    : tab[CDP].send('Fetch.continueRequest', { requestId }, sessionId);
  await answer.catch(() => {}); // The request was cancelled meanwhile.
}

async function isTaken(tab: Tab, paused: Paused, sessionId: string | undefined): Promise<boolean> {
  const taken = handlers.get(tab)?.({
    url: paused.request.url,
    status: paused.responseStatusCode ?? 0,
    headers: headersOf(paused.responseHeaders ?? []),
    isNavigation: paused.networkId !== undefined,
    body: () => readBody(tab, paused.requestId, sessionId),
  });
  await taken?.catch(() => {});
  return taken !== undefined;
}

async function isBlocked(tab: Tab, { frameId, request }: Paused, sessionId: string | undefined): Promise<boolean> {
  const mayRequest = documentRequestGuard();
  // After a worker restart the top frame is unknown, and any frame may be it.
  const mayBeTop = sessionId === undefined && (tab.loads.isTop(frameId) || tab.loads.topUrl === undefined);
  if (!mayRequest || tab.user !== 'agent' || !mayBeTop || (await mayRequest(tab.id, request.url))) return false;
  tab.blockedUrl = request.url;
  return true;
}

function headersOf(entries: { name: string; value: string }[]): Headers {
  const headers = new Headers();
  for (const { name, value } of entries) {
    if (!/^content-(type|disposition|length)$/i.test(name)) continue;
    // Headers holds bytes, as it does for a response that was fetched.
    headers.set(name, String.fromCharCode(...new TextEncoder().encode(value.slice(0, 4096).replace(/[\0\r\n]/g, ' '))));
  }
  return headers;
}

async function readBody(tab: Tab, requestId: string, sessionId: string | undefined): Promise<Blob> {
  const { stream: handle } = await tab[CDP].send('Fetch.takeResponseBodyAsStream', { requestId }, sessionId);
  return readStream(tab, handle, sessionId);
}
