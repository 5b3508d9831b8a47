import type { Action } from '../actions/action';
import { mayMutate } from './mutation';

/** What an action's requests tell about it. */
export interface Traffic {
  /** The address that the top frame asked for with GET, before any redirect. */
  requested?: string;
  /** Of the top frame's new document. */
  status?: number;
  mutated: boolean;
}

/** Fills in as the action goes on. */
export function watchTraffic(action: Action): Traffic {
  const { tab, visit } = action;
  const traffic: Traffic = { mutated: false };
  let claimed = 0;
  tab.listen(action.ended, ({ method, params }) => {
    if (!action.sentInput) return;
    if (method === 'Network.responseReceived' && params.type === 'Document' && tab.loads.isTop(params.frameId ?? '')) {
      traffic.status = params.response.status;
    }
    if (method !== 'Network.requestWillBeSent') return;
    const { request, type, frameId = '', redirectResponse } = params;
    // The tab has just counted this request if it is the action's, and not one of the page's own polls.
    const isCaused = type === 'Document' || action.cause.methods.length > claimed;
    claimed = action.cause.methods.length;
    // What a new document asks for by itself, it would ask for after any navigation.
    if (!isCaused || redirectResponse || action.hasNewDocument || !visit.covers(request.url)) return;
    traffic.mutated ||= mayMutate(request);
    if (type === 'Document' && tab.loads.isTop(frameId) && request.method === 'GET') {
      traffic.requested = request.url + (request.urlFragment ?? '');
    }
  });
  return traffic;
}
