import { withTimeout } from '../../common/timeout';
import { askToLeave, isCancelled, mayPrompt } from '../../page/serialized/prompt-guard';
import type { LeaveOrder } from '../../protocol/prompt-guard';
import type { HistoryAction } from '../../protocol/wire';
import { LEAVE_QUESTION } from './dialogs';
import { guardKey } from './prompt-guard';

/** A frame that takes longer is stuck, and Chrome does not wait for its handlers either. */
const ANSWER_TIMEOUT_MS = 1000;

/**
 * Asks a tab's documents whether they may be left for a URL or by a move through the history, as the prompt guard does
 * for a page's own navigations. If one objects, this resolves when the prompt has been answered.
 */
export async function mayLeave(tabId: number, to: string | HistoryAction): Promise<boolean> {
  const run = <A extends unknown[]>(allFrames: boolean, func: (...args: A) => boolean, ...args: A) =>
    chrome.scripting.executeScript({ target: { tabId, allFrames }, func, args, injectImmediately: true }).then(
      (answers) => answers.some(({ result }) => result),
      () => false, // Chrome's own pages run no scripts of ours, and have no such handlers.
    );
  const sendOrder = (order: LeaveOrder) => run(true, isCancelled, `${guardKey()}:leave`, order);

  if (!(await withTimeout(run(false, mayPrompt, to), ANSWER_TIMEOUT_MS))) return true;
  if (!(await withTimeout(sendOrder('unload'), ANSWER_TIMEOUT_MS))) return true;
  if (await run(false, askToLeave, LEAVE_QUESTION)) return true;
  void sendOrder('stay');
  return false;
}
