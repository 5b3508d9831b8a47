import type { Action } from '../../actions/action';
import { onRequestSent, onResponse } from '../../driver/page-events';
import { mayMutate } from '../../recipes/mutation';

/** Returns a function that gives the error status of the action's latest request to change its site, or else 0. */
export function watchWrites(action: Action): () => number {
  const { tab, access, ended } = action;
  const writes = new Set<string>();
  let latestStatus = 0;
  let countedRequests = 0;
  onRequestSent(tab, ended, (request) => {
    // The tab has just counted this request if it is the action's, and not one of the page's own polls.
    const isCaused = action.requests.length > countedRequests && !action.hasNewDocument;
    countedRequests = action.requests.length;
    if (isCaused && access.covers(request.url) && mayMutate(request)) writes.add(request.requestId);
  });
  onResponse(tab, ended, (requestId, status) => {
    if (writes.has(requestId)) latestStatus = status;
  });
  return () => (latestStatus >= 400 ? latestStatus : 0);
}
