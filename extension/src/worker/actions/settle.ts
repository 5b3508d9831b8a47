import type { IdleReport } from '../../protocol/page-calls/actions';
import { DocumentGone, type PageDocument, topOf } from '../documents';
import type { Action } from './action';
import { downloadsOf } from './downloads/catcher';

/** How long the requests of an action are waited for. */
export const SETTLING_MS = 5000;
/** What a new document asks for by itself may be a long poll. It gets longer only if the page looks unfinished. */
const AFTER_LOAD_MS = 1500;
/** A page that is busy when the time is up still gets this long to draw a frame. */
const LAST_FRAME_MS = 1000;

/** How long a new document that shows nothing yet, or only a spinner, is given to draw itself. */
const CONTENT_MS = 5000;
/** How long a spinner that an action has started is waited for. It may turn for as long as a job runs. */
const SPINNER_MS = 1500;
const POLL_MS = 100;

export interface Settling {
  settled: boolean;
  /** Why the browser refused to submit a form, if it did. */
  refusal?: string;
}

/** Waits for the navigations, requests, socket messages, timers and changes that an action has caused, and for nothing else. */
export async function settle(action: Action, withinMs = SETTLING_MS): Promise<Settling> {
  const { tab, access, cause } = action;
  const limit = performance.now() + Math.min(withinMs, access.remainingMs());
  const loading = () =>
    action.awaitsDocument()
      ? Infinity
      : Math.max(tab.loads.busyUntil(action.loadsSince), downloadsOf(tab).expectedUntil());
  const requesting = () => (tab.challenges.isPending ? 0 : tab.requests.busyUntil(cause));
  const fetching = () => Math.max(loading(), requesting(), tab.prompts.undecidedUntil());
  const progress = () => `${tab.loads.commits} ${cause.methods.length}`;
  let refusal: string | undefined;
  // If Chrome has let go of the tab and will not have it back, the page can still be looked at.
  await tab.attach().catch(() => {});

  while (await action.waitOut(loading, limit)) {
    if (action.hasNewDocument) {
      const soon = Math.min(limit, tab.loads.committedAt + AFTER_LOAD_MS);
      if (!(await action.waitOut(fetching, soon)) && !loading() && !(await looksUnfinished(action))) break;
    }
    if (!(await action.waitOut(fetching, limit))) break;
    const before = progress();
    const patienceMs = Math.max(limit - performance.now(), 0) + LAST_FRAME_MS;
    const answers = await Promise.all((await documentsOf(action)).map((each) => quiet(action, each, patienceMs)));
    refusal = answers.find((answer) => answer?.refusal)?.refusal;
    const isQuiet = !answers.includes(undefined) && progress() === before && fetching() <= performance.now();
    const showsBusyUntil = Math.max(...answers.map((answer) => awaitedUntil(action, answer)));
    if (isQuiet && showsBusyUntil > 0) {
      const next = performance.now() + POLL_MS;
      if (next > showsBusyUntil || !(await action.waitOut(() => next, limit))) break;
      continue;
    }
    if (isQuiet) return { settled: !tab.requests.isReceiving(cause), refusal };
    if (performance.now() >= limit) break;
  }
  return { settled: false, refusal };
}

/** Until when a document that shows itself to be busy is waited for, or 0 if it does not. */
function awaitedUntil(action: Action, answer: IdleReport | undefined): number {
  if (answer?.awaitsContent && action.hasNewDocument) return action.tab.loads.committedAt + CONTENT_MS;
  return answer?.spinnerMs === undefined ? 0 : Math.max(performance.now() + SPINNER_MS - answer.spinnerMs, 1);
}

async function quiet(action: Action, document: PageDocument, patienceMs: number) {
  try {
    const afterResponse = action.cause.methods.length > 0 || action.cause.messages.wereSent;
    const answer = await action.guard(() => document.call('waitUntilIdle', afterResponse), patienceMs);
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
async function documentsOf(action: Action): Promise<PageDocument[]> {
  if (action.hasNewDocument) action.watched.clear();
  if (action.watched.size > 0) return [...action.watched.values()];
  // The reply's own look at the page raises whatever is wrong with it.
  const top = await topOf(action.access).catch(() => undefined);
  return top?.kind === 'inside' ? [top.document] : [];
}

async function looksUnfinished(action: Action): Promise<boolean> {
  const [top] = await documentsOf(action);
  return top !== undefined && action.guard(() => top.call('looksUnfinished'), LAST_FRAME_MS).catch(() => true);
}
