import type { PageView } from '../../protocol/wire';
import type { Action } from './action';
import { showsNoChange } from './visual-change';

const MAY_FOLLOW = 'The server pushes updates to this page, so more may follow.';
const UNANSWERED = 'The page sent a message over a socket, and has had no answer yet.';

/** Says that the result of an action may come later than its reply, where the server pushes results. */
export function withPushedChanges(action: Action, view: PageView): PageView {
  const { traffic, tab } = action;
  if (traffic.messages.areUnanswered && showsNoChange(view)) {
    action.notes.push(UNANSWERED);
    return { ...view, settled: false };
  }
  const hasWritten =
    traffic.messages.wereSent || (!action.hasNewDocument && traffic.methods.some((each) => each !== 'GET'));
  if (hasWritten && tab.requests.pushChannels.areOpen) action.notes.push(MAY_FOLLOW);
  return view;
}
