import { grantUrlOf, originOf } from '../../common/document-url';
import { maskUrl } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import type { PageView } from '../../protocol/wire';
import { DocumentGone } from '../documents';
import { dialogForAgent } from '../documents/blockers';
import { viewOf } from '../reading/view';
import { PageTooLarge } from '../state/page-sizes';
import { hiddenAt } from '../state/vault';
import type { Action } from './action';
import { noteBlockedRequest } from './blocked-requests';
import { downloadsOf } from './downloads/catcher';
import { prepareNewDocuments } from './new-documents';
import { watchPopups } from './popups';
import { withPushedChanges } from './pushed-changes';
import { rejectionNote, requestOutcomeOf } from './request-outcome';
import { SETTLE_TIMEOUT_MS, type SettleResult, settle } from './settle';
import { withVisualChange } from './visual-change';

/** Together with the settle timeout, this keeps the reply for a page that freezes late within ten seconds. */
const UNSETTLED_READ_TIMEOUT_MS = 3000;

export interface Steps {
  /** Sends the inputs. */
  act(): Promise<void>;
  /** Runs once the page has settled, and throws if the action turns out not to have worked. */
  confirm?(settling: SettleResult): Promise<void>;
  settleTimeoutMs?: number;
}

/** Acts, waits for the page to settle, and returns what changed. After an input, a slow or blocked page is no error. */
export async function actAndReply(action: Action, steps: Steps): Promise<PageView> {
  const popups = watchPopups(action);
  const outcome = requestOutcomeOf(action);
  prepareNewDocuments(action);
  downloadsOf(action.tab).beginAction();
  let view: PageView;
  try {
    await steps.act().catch((error) => {
      if (!(error instanceof DocumentGone && action.sentInput)) throw error;
    });
    await popups.waitForRequested();
    const settling = await settle(action, steps.settleTimeoutMs ?? SETTLE_TIMEOUT_MS);
    await steps.confirm?.(settling);
    if (settling.refusal) action.warn(`The form was not submitted. ${settling.refusal}`);
    if (outcome.rejectedWith) action.notes.push(rejectionNote(outcome.rejectedWith));
    view = withPushedChanges(action, await withVisualChange(action, await readView(action, settling.settled)));
  } catch (error) {
    if (!action.sentInput || !isBlocked(error)) throw error;
    if (error.code !== 'dialog_open') action.notes.push(`The input was sent. ${error.message}`);
    view = await addressOnlyView(action);
  }
  const openedPages = await popups.listOpened();
  return withEvents(action, openedPages.length > 0 ? { ...view, openedPages } : view);
}

/** Adds the action's notes and the downloads that no reply has reported yet. */
export function withEvents(action: Action, view: PageView): PageView {
  noteBlockedRequest(action, action.tab);
  const downloads = downloadsOf(action.tab).takeUnreported();
  const notes = view.outsideIdentity ? [] : action.notes.filter(Boolean).map((note) => `(${note})`);
  return {
    ...view,
    ...(notes.length > 0 && { snapshot: [...notes, view.snapshot].filter(Boolean).join('\n') }),
    ...(downloads.length > 0 && { downloads }),
  };
}

/** What changed, or the whole outline of a new document. */
export async function readView(action: Action, settled: boolean): Promise<PageView> {
  const { tab, access } = action;
  // A tab that has yet to receive its first document has nothing to show.
  if (tab.loads.destination && tab.loads.topUrl === 'about:blank') return addressOnlyView(action);
  const extent = action.hasNewDocument ? 'whole' : 'changes';
  const view = await action
    .awaitPage(() => viewOf(access, extent), settled ? undefined : UNSETTLED_READ_TIMEOUT_MS)
    .catch(async (error) => {
      if (!(error instanceof PageTooLarge)) throw error;
      return { ...(await addressOnlyView(action)), settled: undefined, snapshot: `(${error.message})` };
    });
  return settled ? view : { ...view, settled: false };
}

/** A view with only what the browser knows without querying the page: URL, title and dialog. */
export async function addressOnlyView({ tab, access }: Action): Promise<PageView> {
  const { url = '', title } = await chrome.tabs.get(tab.id);
  const isBlank = url === '' || url === 'about:blank';
  const address = (isBlank && tab.loads.destination) || url;
  const { pageId } = access;
  const state = tab.dialog ? { dialog: dialogForAgent(access, tab.dialog) } : { settled: false };
  const site = grantUrlOf(address);
  if (!site || !access.covers(site)) return { pageId, url: originOf(address), outsideIdentity: !isBlank, ...state };
  if (!access.isGranted(site)) return { pageId, url: originOf(site), ...state };
  return { pageId, url: maskUrl(address, await hiddenAt(site)), title: isBlank ? '' : title, ...state };
}

/** True for errors that only prevent reading the page. An error with `fieldsSet` means an unfinished form. */
function isBlocked(error: unknown): error is CommandError {
  if (!(error instanceof CommandError) || error.details.fieldsSet || error instanceof NavigationFailed) return false;
  const codes = ['dialog_open', 'page_unresponsive', 'navigation_failed', 'consent_pending', 'consent_denied'];
  return error instanceof DocumentGone || error instanceof PageTooLarge || codes.includes(error.code);
}

/** The failure of a navigation that the agent asked for, as opposed to one that a click led to. */
export class NavigationFailed extends CommandError {
  constructor(message: string) {
    super('navigation_failed', message);
  }
}
