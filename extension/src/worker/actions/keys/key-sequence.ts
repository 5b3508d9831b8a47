import { CommandError, isCode } from '../../../protocol/failure';
import { DocumentGone } from '../../documents';
import type { Action } from '../action';

/** Left for the reply, beyond the time that the slowest key has taken. */
const DEADLINE_MARGIN_MS = 1000;
/** A page stops watching an action that it has not heard from for ten seconds. */
const EXTEND_WATCH_INTERVAL_MS = 2000;

/**
 * Sends `total` keys, each by one input of `send`, which resolves as `Action.sendInputs` does. Whatever stops it early,
 * the reply or the error says how many were sent.
 */
export async function sendKeySequence(
  action: Action,
  total: number,
  send: (index: number) => Promise<boolean>,
): Promise<void> {
  let [sent, slowestMs, extendedAt] = [0, 0, performance.now()];
  try {
    while (sent < total) {
      if (sent > 0 && action.hasNewDocument) throw new DocumentGone();
      if (sent > 0 && action.access.remainingMs() < slowestMs + DEADLINE_MARGIN_MS)
        throw new CommandError('outcome_unknown', 'The time for this call ran out. Look at the page before going on.');
      const [startedAt, inputsBefore] = [performance.now(), action.inputsSent];
      if (startedAt > extendedAt + EXTEND_WATCH_INTERVAL_MS) {
        await Promise.all([...action.watched.values()].map((document) => action.callPage(document, 'extendWatch')));
        extendedAt = startedAt;
      }
      const isDelivered = await send(sent).finally(() => action.inputsSent > inputsBefore && sent++);
      if (!isDelivered) {
        const message = 'The key may or may not have arrived. Look at the page before trying again.';
        throw new CommandError('outcome_unknown', message);
      }
      slowestMs = Math.max(slowestMs, performance.now() - startedAt);
    }
  } catch (error) {
    if (!(error instanceof CommandError) || sent === 0 || sent === total) throw error;
    const progress = `Only ${sent} of the ${total} keys were sent`;
    if (isCode(error, 'dialog_open')) {
      action.warn(`${progress}, since a dialog opened.`);
      throw error;
    }
    if (error instanceof DocumentGone)
      throw new CommandError('outcome_unknown', `${progress}, since the page went to another document. Look at it.`);
    throw new CommandError(error.code, `${progress}. ${error.message}`, error.details);
  }
}
