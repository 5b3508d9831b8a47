import { grantUrlOf, originOf } from '../../common/document-url';
import { CommandError } from '../../protocol/failure';
import type { HistoryAction, Navigate, PageView } from '../../protocol/wire';
import { mayLeave } from '../driver/before-unload';
import { interstitialFor } from '../driver/interstitials';
import { goToHistoryEntry, goToUrl, historyOf, reload } from '../driver/navigation';
import { onPageEvent } from '../driver/page-events';
import { isManaged } from '../state/managed';
import type { Action } from './action';
import { noteBlockedRequest, takeBlockedUrl } from './blocked-requests';
import { downloadsOf } from './downloads/catcher';
import { prepareToNavigate } from './leave-page';
import { actAndReply, NavigationFailed } from './reply';

/** After this time, the reply for a page that is still loading has `settled: false`. */
const LOAD_TIMEOUT_MS = 8000;

const CAUSES: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, 'its host name was not found'],
  [/CONNECTION_REFUSED/, 'the server refused the connection'],
  [/CONNECTION_(RESET|CLOSED)|EMPTY_RESPONSE/, 'the server closed the connection without an answer'],
  [/UNSAFE_PORT/, 'the browser does not use that port'],
  [/SSL/, 'no secure connection could be made'],
  [/TOO_MANY_REDIRECTS/, 'it redirects in a loop'],
  [/TIMED_OUT/, 'the server did not answer'],
  [/INTERNET_DISCONNECTED/, 'the browser is offline'],
  [/RESPONSE_CODE_FAILURE/, 'the server answered with an error and no page'],
  [/CACHE_MISS/, 'it was the answer to a form, which would have to be sent again'],
  [/ABORTED/, 'the server sent nothing to show, or the navigation was cancelled'],
];

const MANAGED_CAUSES: typeof CAUSES = [[/PROXY_CONNECTION_FAILED/, 'its host name was not found, or is link-local']];

/** Goes to a URL or through the history. It works on a page that is outside its identity, frozen or crashed. */
export async function navigate(
  action: Action,
  { url, action: move }: Pick<Navigate, 'url' | 'action'>,
): Promise<PageView> {
  const { tab, access } = action;
  const blanked = await prepareToNavigate(action);
  let errorText: string | undefined;
  let blockedUrl: string | undefined;
  noteBlockedRequest(action, tab);
  // The last events of a new tab's blank page can come after this navigation has begun, and look like its end.
  action.awaitsDocument = () => url !== undefined && !errorText && tab.loads.topUrl === 'about:blank';
  const view = await actAndReply(action, {
    settleTimeoutMs: LOAD_TIMEOUT_MS,
    async act() {
      if (url === undefined && move === undefined) return;
      const go = url === undefined ? await planHistoryMove(action, move, blanked) : () => goToUrl(tab, url);
      const hasPage = !blanked && !tab.crashed && tab.loads.topUrl !== 'about:blank';
      const askAndGo = async () => ((await mayLeave(tab.id, url ?? move ?? '')) ? go() : undefined);
      tab.crashed = false;
      const answer = await action.runAsInput(async () => ({ pending: hasPage ? askAndGo() : go() }));
      // The command is answered only with the response, which may be slow, or behind a leave-page prompt.
      const answered = answer.pending.then((reply) => {
        errorText = reply?.errorText;
      });
      const started = new Promise<void>((resolve) => onPageEvent(tab, action.ended, 'navigationStarted', resolve));
      const loading = new Promise<void>((resolve) => onPageEvent(tab, action.ended, 'navigationEnded', resolve));
      answered.catch(() => {});
      await action.awaitPage(() =>
        Promise.race([started, url === undefined ? answered.then(() => loading) : answered]),
      );
    },
    async confirm() {
      blockedUrl = takeBlockedUrl(tab);
      if (blockedUrl !== undefined) return;
      const { failure } = tab.loads;
      if (failure && action.hasNewDocument) {
        if (interstitialFor(errorText ?? failure.cause)) return;
        // For a site outside the identity, report only its origin and the failure.
        throw navigationError(
          access.covers(failure.url) ? 'The page' : originOf(failure.url),
          errorText ?? failure.cause,
        );
      }
      const isDownload = downloadsOf(tab).recent.length > 0;
      if (errorText && !action.hasNewDocument && !isDownload) throw navigationError('The page', errorText);
    },
  });
  if (blockedUrl !== undefined) {
    await access.requireGrant(blockedUrl);
    return navigate(action, { url, action: move });
  }
  if (url === undefined || view.url !== 'about:blank') return view;
  if (!view.downloads) return { pageId: view.pageId, url, settled: false };
  const snapshot = '(The address is a file, so the page is blank. Close it once you have the file.)';
  return { pageId: view.pageId, url, snapshot, downloads: view.downloads };
}

function navigationError(subject: string, errorText: string): CommandError {
  if (/BLOCKED_BY_ADMINISTRATOR/.test(errorText)) {
    return new CommandError('blocked_by_policy', "This browser's administrator has blocked that address.");
  }
  const causes = isManaged() ? [...MANAGED_CAUSES, ...CAUSES] : CAUSES;
  const cause = causes.find(([pattern]) => pattern.test(errorText))?.[1];
  return new NavigationFailed(
    `${subject} did not load: ${cause ? `${cause} (${errorText})` : errorText}. Check the address, or try again later.`,
  );
}

async function planHistoryMove(action: Action, move: HistoryAction | undefined, blanked: boolean) {
  const { tab, access } = action;
  const { currentIndex, entries } = await historyOf(tab);
  const index = currentIndex - Number(blanked);
  const candidates =
    move === 'back' ? entries.slice(0, index).reverse() : entries.slice(index + Number(move === 'forward'));
  // Skip about:blank entries, which Baton itself added.
  const entry = candidates.find(({ url }) => url !== 'about:blank');
  const site = entry && grantUrlOf(entry.url);
  if (!entry || !site)
    throw new NavigationFailed(`There is no page to go ${move === 'reload' ? 'to again' : `${move} to`}.`);
  if (access.covers(site) || access.refusalAt(site)) await access.requireGrant(site);
  return async (): Promise<{ errorText?: string } | undefined> => {
    await (move === 'reload' && !blanked ? reload(tab) : goToHistoryEntry(tab, entry.id));
    return undefined;
  };
}
