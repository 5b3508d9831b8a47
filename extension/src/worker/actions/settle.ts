import type { IdleReport } from '../../protocol/page-calls/actions';
import { DocumentGone, type PageDocument, topOf } from '../documents';
import type { Action } from './action';
import { downloadsOf } from './downloads/catcher';

/** How long the requests of an action are waited for. */
export const SETTLE_TIMEOUT_MS = 5000;
/** A new document's own requests may be long polls. They get more time only if the page looks unfinished. */
const AFTER_LOAD_TIMEOUT_MS = 1500;
/** A page that is busy when the time is up still gets this long to draw a frame. */
const LAST_FRAME_TIMEOUT_MS = 1000;

/** How long a new document that shows nothing yet, or only a spinner, is given to draw itself. */
const CONTENT_TIMEOUT_MS = 5000;
/** How long to wait for a spinner that the action started. It may spin for the whole of a long job. */
const SPINNER_TIMEOUT_MS = 1500;
const POLL_INTERVAL_MS = 100;

export interface SettleResult {
  settled: boolean;
  /** Why the browser refused to submit a form, if it did. */
  refusal?: string;
}

/** Waits for the navigations, requests, socket messages, timers and changes that an action has caused, and for nothing else. */
export async function settle(action: Action, timeoutMs = SETTLE_TIMEOUT_MS): Promise<SettleResult> {
  const { tab, access, traffic } = action;
  const limit = performance.now() + Math.min(timeoutMs, access.remainingMs());
  const loadingUntil = () =>
    action.awaitsDocument()
      ? Infinity
      : Math.max(tab.loads.busyUntil(action.loadsSince), downloadsOf(tab).expectedUntil());
  const requestingUntil = () => (tab.challenges.isPending ? 0 : tab.requests.busyUntil(traffic));
  const fetchingUntil = () => Math.max(loadingUntil(), requestingUntil(), tab.prompts.undecidedUntil());
  const progress = () => `${tab.loads.commits} ${traffic.methods.length}`;
  let refusal: string | undefined;
  // If the debugger was detached and cannot reattach, the page can still be read.
  await tab.attach().catch(() => {});

  while (await action.waitWhileBusy(loadingUntil, limit)) {
    if (action.hasNewDocument) {
      const soon = Math.min(limit, tab.loads.committedAt + AFTER_LOAD_TIMEOUT_MS);
      if (!(await action.waitWhileBusy(fetchingUntil, soon)) && !loadingUntil() && !(await looksUnfinished(action)))
        break;
    }
    if (!(await action.waitWhileBusy(fetchingUntil, limit))) break;
    const before = progress();
    const idleTimeoutMs = Math.max(limit - performance.now(), 0) + LAST_FRAME_TIMEOUT_MS;
    const answers = await Promise.all(
      (await documentsToWatch(action)).map((each) => waitUntilIdle(action, each, idleTimeoutMs)),
    );
    refusal = answers.find((answer) => answer?.refusal)?.refusal;
    const isIdle = !answers.includes(undefined) && progress() === before && fetchingUntil() <= performance.now();
    const showsBusyUntil = Math.max(...answers.map((answer) => awaitedUntil(action, answer)));
    if (isIdle && showsBusyUntil > 0) {
      const next = performance.now() + POLL_INTERVAL_MS;
      if (next > showsBusyUntil || !(await action.waitWhileBusy(() => next, limit))) break;
      continue;
    }
    if (isIdle) return { settled: !tab.requests.isReceiving(traffic), refusal };
    if (performance.now() >= limit) break;
  }
  return { settled: false, refusal };
}

/** The deadline for a document that shows a spinner or no content yet, or 0 for any other. */
function awaitedUntil(action: Action, answer: IdleReport | undefined): number {
  if (answer?.awaitsContent && action.hasNewDocument) return action.tab.loads.committedAt + CONTENT_TIMEOUT_MS;
  return answer?.spinnerMs === undefined ? 0 : Math.max(performance.now() + SPINNER_TIMEOUT_MS - answer.spinnerMs, 1);
}

async function waitUntilIdle(action: Action, document: PageDocument, timeoutMs: number) {
  try {
    const afterResponse = action.traffic.methods.length > 0 || action.traffic.messages.wereSent;
    const answer = await action.awaitPage(() => document.call('waitUntilIdle', afterResponse), timeoutMs);
    if (answer.notice) action.notes.push(answer.notice);
    await downloadsOf(action.tab).collect(action, document, answer.downloads);
    return answer;
  } catch (error) {
    if (!(error instanceof DocumentGone)) throw error;
    action.watched.delete(document.documentId);
    return undefined;
  }
}

/** The documents that were acted on, or else the top one, if the agent may use it. */
async function documentsToWatch(action: Action): Promise<PageDocument[]> {
  if (action.hasNewDocument) action.watched.clear();
  if (action.watched.size > 0) return [...action.watched.values()];
  // Errors are ignored here, since reading the page for the reply throws them again.
  const top = await topOf(action.access).catch(() => undefined);
  return top?.kind === 'inside' ? [top.document] : [];
}

async function looksUnfinished(action: Action): Promise<boolean> {
  const [top] = await documentsToWatch(action);
  return (
    top !== undefined && action.awaitPage(() => top.call('looksUnfinished'), LAST_FRAME_TIMEOUT_MS).catch(() => true)
  );
}
