import type { Action } from '../actions/action';
import { onDocumentResponse, onRequestSent } from '../driver/page-events';
import { mayMutate } from './mutation';

/** What an action's requests tell about it. */
export interface Traffic {
  /** The address that the top frame asked for with GET, before any redirect. */
  requested?: string;
  /** The HTTP status of the top frame's new document. */
  status?: number;
  mutated: boolean;
}

/** Returns an object that is updated while the action runs. */
export function watchTraffic(action: Action): Traffic {
  const { tab, access } = action;
  const traffic: Traffic = { mutated: false };
  let countedRequests = 0;
  onDocumentResponse(tab, action.ended, (status) => {
    if (action.sentInput) traffic.status = status;
  });
  onRequestSent(tab, action.ended, (request) => {
    if (!action.sentInput) return;
    // The tab has just counted this request if it is the action's, and not one of the page's own polls.
    const isCaused = request.isDocument || action.traffic.methods.length > countedRequests;
    countedRequests = action.traffic.methods.length;
    // A new document's own requests follow any navigation, so they are not attributed to the action.
    if (!isCaused || request.isRedirect || action.hasNewDocument || !access.covers(request.url)) return;
    traffic.mutated ||= mayMutate(request);
    if (request.isDocument && request.isTopFrame && request.method === 'GET') {
      traffic.requested = request.url + (request.urlFragment ?? '');
    }
  });
  return traffic;
}
