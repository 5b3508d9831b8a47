import { DocumentGone, topDocument, topOf } from '../documents';
import { CommandError } from '../protocol/failure';
import type { PageView, WaitFor } from '../protocol/wire';
import { maskUrl } from '../secrets/mask';
import { knownSecrets } from '../secrets/vault';
import { showsText } from '../seeing/view';
import type { Action } from './action';
import { downloadsOf } from './downloads/catcher';
import { look, withEvents } from './reply';

const POLL_MS = 40;

/** Looks again and again until every condition holds. It causes nothing, so other calls may run meanwhile. */
export async function waitFor(action: Action, command: WaitFor): Promise<PageView> {
  const { tab, visit } = action;
  // A page that is on its way may still arrive inside its identity.
  if (!tab.loads.destination) await action.guard(() => topDocument(visit));
  for (;;) {
    const start = performance.now();
    const unmet = await action.guard(() => firstUnmet(action, command));
    if (!unmet) break;
    if (visit.remainingMs() <= 0) {
      throw new CommandError('timeout', `The wait ran out: ${unmet}. Look with browser_snapshot, or wait again.`);
    }
    // On a large page the looking itself must not take most of the page's time.
    const next = performance.now() + Math.min(POLL_MS + 2 * (performance.now() - start), visit.remainingMs());
    await action.waitOut(() => next, next);
  }
  const view = withEvents(action, await look(action, true));
  return command.download ? { ...view, downloads: downloadsOf(tab).recent } : view;
}

/** The conditions are never quoted: a right guess at a secret would come back masked. */
async function firstUnmet(action: Action, { text, textGone, url, download }: WaitFor): Promise<string | undefined> {
  const { tab, visit } = action;
  try {
    const top = await topOf(visit);
    if (top.kind !== 'inside') return `the page is at ${top.origin} and cannot be read`;
    if (url !== undefined) {
      const address = maskUrl(top.document.url, await knownSecrets());
      if (!address.includes(url)) return `the page is at ${address}`;
    }
    if (text !== undefined && !(await showsText(visit, text))) return 'the page does not show that text';
    if (textGone !== undefined && (await showsText(visit, textGone))) return 'the page still shows that text';
    const downloads = downloadsOf(tab);
    if (download) await downloads.collectFromPage(action);
    if (download && downloads.recent.length === 0) return 'no download has begun since the last action';
    const isParsing = tab.loads.isParsing && visit.remainingMs() > 0;
    return isParsing && text === undefined ? 'the page is still loading' : undefined;
  } catch (error) {
    if (error instanceof DocumentGone) return 'the page is still loading';
    throw error;
  }
}
