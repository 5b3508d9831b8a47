import type { Action } from '../../actions/action';
import { onRequestSent, onResponse } from '../../driver/page-events';
import { mayMutate } from '../../recipes/mutation';

/** What became of an action's requests to change its site. */
export interface Writes {
  /** The error status of the latest one, or else 0. */
  rejectedWith: number;
  /** Whether the page is itself the answer to a form. Most sites redirect once they have accepted one. */
  answeredInPlace: boolean;
}

/** Returns an object that is updated while the action runs. */
export function watchWrites(action: Action): Writes {
  const { tab, access, ended } = action;
  const writes: Writes = { rejectedWith: 0, answeredInPlace: false };
  const requestIds = new Set<string>();
  let countedRequests = 0;
  onRequestSent(tab, ended, (request) => {
    if (request.isDocument && request.isTopFrame) writes.answeredInPlace = request.method === 'POST';
    // The tab has just counted this request if it is the action's, and not one of the page's own polls.
    const isCaused = action.requests.length > countedRequests && !action.hasNewDocument;
    countedRequests = action.requests.length;
    if (isCaused && access.covers(request.url) && mayMutate(request)) requestIds.add(request.requestId);
  });
  onResponse(tab, ended, (requestId, status) => {
    if (requestIds.has(requestId)) writes.rejectedWith = status >= 400 ? status : 0;
  });
  return writes;
}
