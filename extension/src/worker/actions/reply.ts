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
import { downloadsOf } from './downloads/catcher';
import { watchPopups } from './popups';
import { withPushedChanges } from './pushed-changes';
import { SETTLE_TIMEOUT_MS, type SettleResult, settle } from './settle';
import { withVisualChange } from './visual-change';

/** With the time for settling, this keeps the answer about a page that froze late within ten seconds. */
const UNSETTLED_READ_TIMEOUT_MS = 3000;

export interface Steps {
  /** Sends the inputs. */
  act(): Promise<void>;
  /** Runs once the page has settled, and throws if the action turns out not to have worked. */
  confirm?(settling: SettleResult): Promise<void>;
  settleTimeoutMs?: number;
}

/** Acts, lets the page settle, and tells what changed. Once an input is sent, a slow or blocked page is no error. */
export async function actAndReply(action: Action, steps: Steps): Promise<PageView> {
  const popups = watchPopups(action);
  downloadsOf(action.tab).beginAction();
  let view: PageView;
  try {
    await steps.act().catch((error) => {
      if (!(error instanceof DocumentGone && action.sentInput)) throw error;
    });
    await popups.waitForRequested();
    const settling = await settle(action, steps.settleTimeoutMs ?? SETTLE_TIMEOUT_MS);
    await steps.confirm?.(settling);
    if (settling.refusal) action.notes.push(`The form was not submitted. ${settling.refusal}`);
    view = withPushedChanges(action, await withVisualChange(action, await readView(action, settling.settled)));
  } catch (error) {
    if (!action.sentInput || !isBlocked(error)) throw error;
    if (error.code !== 'dialog_open') action.notes.push(`The input was sent. ${error.message}`);
    view = await addressOnlyView(action);
  }
  const openedPages = await popups.listOpened();
  return withEvents(action, openedPages.length > 0 ? { ...view, openedPages } : view);
}

/** Adds the notes, and the downloads that no reply has told of. */
export function withEvents(action: Action, view: PageView): PageView {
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

/** What the browser knows of a page without asking it. */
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

/** Errors that only keep the reply from showing the page. One that lists the fields set tells of an unfinished form. */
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
