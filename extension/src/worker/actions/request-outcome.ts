import { mayMutate } from '../driver/mutation';
import { onDocumentResponse, onRequestSent, onResponse } from '../driver/page-events';
import type { Action } from './action';

/** What an action's requests tell about it. */
export interface RequestOutcome {
  /** The address that the top frame asked for with GET, before any redirect. */
  requested?: string;
  /** The HTTP status of the top frame's new document. */
  status?: number;
  mutated: boolean;
  /** The error status of a request to change the site, unless a repeat of that request succeeded. */
  rejectedWith?: number;
  /** Whether the page is itself the answer to a form. Most sites redirect once they have accepted one. */
  answeredInPlace: boolean;
}

const outcomes = new WeakMap<Action, RequestOutcome>();

/** Returns an object that is updated until the action ends. The first call must come before the action's input. */
export function requestOutcomeOf(action: Action): RequestOutcome {
  const outcome = outcomes.get(action) ?? watchRequests(action);
  outcomes.set(action, outcome);
  return outcome;
}

export const rejectionNote = (status: number) => `The site answered with HTTP ${status}.`;

function watchRequests(action: Action): RequestOutcome {
  const { tab, access, ended } = action;
  const outcome: RequestOutcome = { mutated: false, answeredInPlace: false };
  const writeUrlsById = new Map<string, string>();
  const statusesByUrl = new Map<string, number>();
  let countedRequests = 0;
  onDocumentResponse(tab, ended, (status) => {
    if (action.sentInput) outcome.status = status;
  });
  onRequestSent(tab, ended, (request) => {
    if (!action.sentInput) return;
    const isTopDocument = request.isDocument && request.isTopFrame;
    if (isTopDocument) outcome.answeredInPlace = request.method === 'POST';
    // The tab has just counted this request if it is the action's, and not one of the page's own polls.
    const isCaused = request.isDocument || action.requests.length > countedRequests;
    countedRequests = action.requests.length;
    // A new document's own requests follow any navigation, so they are not attributed to the action.
    if (!isCaused || request.isRedirect || action.hasNewDocument || !access.covers(request.url)) return;
    if (isTopDocument && request.method === 'GET') outcome.requested = request.url + (request.urlFragment ?? '');
    if (!mayMutate(request)) return;
    outcome.mutated = true;
    writeUrlsById.set(request.requestId, request.url);
  });
  onResponse(tab, ended, (requestId, status) => {
    const url = writeUrlsById.get(requestId);
    if (url === undefined) return;
    statusesByUrl.set(url, status);
    outcome.rejectedWith = statusesByUrl.values().find((each) => each >= 400);
  });
  return outcome;
}
