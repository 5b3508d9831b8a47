import { parseLocator } from '../../common/locator';
import { tracesIn } from '../../common/secrets/echoes';
import { MASKED_NOT_SEARCHED, maskUrl } from '../../common/secrets/mask';
import { CommandError, isCode } from '../../protocol/failure';
import type { PageView, WaitFor, WaitForElement } from '../../protocol/wire';
import { DocumentGone, topDocument, topOf } from '../documents';
import { MayBeMasked } from '../documents/locate';
import type { PageAccess } from '../documents/page-access';
import { isElementRemoved, type PageDocument } from '../documents/page-document';
import { findText } from '../reading/find-text';
import { scopeOf } from '../reading/scope';
import { valuesToMaskAt } from '../state/vault';
import type { Action } from './action';
import { downloadsOf } from './downloads/catcher';
import { readView, withEvents } from './reply';

const POLL_INTERVAL_MS = 40;

type Wait = WaitFor | WaitForElement;
/** The first condition that does not hold, or else what the reply says of those that do. */
type CheckResult = { unmet: string } | { unmet?: undefined; note?: string };

/** Polls until every condition holds. It sends no input, so other calls may run meanwhile. */
export async function waitFor(action: Action, command: Wait): Promise<PageView> {
  const { tab, access } = action;
  // A pending navigation may still end inside the page's identity.
  if (!tab.loads.destination) await action.awaitPage(() => requireUsable(action));
  for (;;) {
    const start = performance.now();
    const result = await action.awaitPage(() => check(action, command));
    const { unmet } = result;
    if (unmet === undefined) {
      if (result.note) action.notes.push(result.note);
      break;
    }
    if (access.remainingMs() <= 0) {
      throw new CommandError('timeout', `The wait ran out: ${unmet}. Look with browser_snapshot, or wait again.`);
    }
    // Back off on a large page, so that polling does not take most of its CPU time.
    const next = performance.now() + Math.min(POLL_INTERVAL_MS + 2 * (performance.now() - start), access.remainingMs());
    await action.waitWhileBusy(() => next, next);
  }
  const view = withEvents(action, await readView(action, true));
  return command.download ? { ...view, downloads: downloadsOf(tab).recent } : view;
}

/** The debugger can tell of a tab's first document while the browser still reports the blank one before it. */
async function requireUsable({ tab, access }: Action): Promise<void> {
  const top = await topOf(access);
  const isArriving = top.kind === 'outside' && top.origin === 'about:blank' && tab.loads.topUrl?.startsWith('http');
  if (top.kind !== 'inside' && !isArriving) await topDocument(access);
}

/** The conditions are never quoted: a right guess at a secret would come back masked. */
async function check(action: Action, command: Wait): Promise<CheckResult> {
  const { tab, access } = action;
  const { text, url, download } = command;
  try {
    const top = await topOf(access);
    if (top.kind !== 'inside') return { unmet: `the page is at ${top.origin} and cannot be read` };
    if (url !== undefined) {
      const { secrets, privates } = await valuesToMaskAt(...top.document.urls);
      const privatesNotInUrl = privates.filter((value) => tracesIn(url, [value]).length === 0);
      const address = maskUrl(top.document.url, [...secrets, ...privatesNotInUrl]);
      if (!address.includes(url)) return { unmet: `the page is at ${address}` };
    }
    const content = await checkContent(access, top.document, command);
    if (content.unmet) return content;
    const downloads = downloadsOf(tab);
    if (download) await downloads.collectFromPage(action);
    if (download && downloads.recent.length === 0) return { unmet: 'no download has begun since the last action' };
    const isParsing = tab.loads.isParsing && access.remainingMs() > 0;
    return isParsing && text === undefined ? { unmet: 'the page is still loading' } : content;
  } catch (error) {
    if (error instanceof DocumentGone) return { unmet: 'the page is still loading' };
    throw error;
  }
}

async function checkContent(access: PageAccess, top: PageDocument, command: Wait): Promise<CheckResult> {
  const { text, textGone } = command;
  const ref = command.type === 'wait_for_element' ? command.ref : undefined;
  if (ref === undefined && text === undefined && textGone === undefined) return {};
  const place = ref === undefined ? 'the page' : 'that element';
  try {
    const scope = await scopeOf(access, top, ref);
    if (scope.target && text === undefined && textGone === undefined) {
      const line = await scope.target.document.call('lineIfVisible', scope.target.ref);
      return line ? { note: `Matched: ${line}` } : { unmet: 'that element is there but not visible' };
    }
    const wanted = text === undefined ? undefined : await findText(access, scope, text);
    if (wanted && !wanted.match) {
      const hint = wanted.editable && `, except as editable text in [ref=${wanted.editable}], which counts only as ref`;
      const masks = wanted.masked
        ? `, unless a mask hides part of it in ${wanted.masked}`
        : wanted.hasMask && ', unless a mask hides it';
      return { unmet: `${place} does not show that text${hint || masks || ''}` };
    }
    const unwanted = textGone === undefined ? undefined : await findText(access, scope, textGone);
    if (unwanted?.match) return { unmet: `${place} still shows that text, in ${unwanted.match}` };
    if (unwanted?.masked) return { unmet: `${place} may still show that text, partly masked, in ${unwanted.masked}` };
    if (unwanted && !unwanted.isComplete) return { unmet: 'a frame does not answer, and may still show that text' };
    const notes = [
      wanted && `Matched: ${wanted.match}`,
      unwanted?.editable && `text_gone is still in the editable text of [ref=${unwanted.editable}].`,
      unwanted?.hasMask && MASKED_NOT_SEARCHED,
    ];
    return { note: notes.filter(Boolean).join(' ') };
  } catch (error) {
    if (error instanceof MayBeMasked) return { unmet: 'that element may be there, with some of its words masked' };
    const isMissing = isCode(error, 'element_not_found');
    if (ref === undefined || !(isMissing || isElementRemoved(error))) throw error;
    if (text === undefined && textGone !== undefined) return { note: 'That element is not on the page.' };
    // A locator may match another element later, but a ref's element does not come back.
    if (parseLocator(ref).kind === 'ref') throw error;
    return { unmet: 'nothing on the page matches that locator' };
  }
}
