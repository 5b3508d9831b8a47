import { originOf } from '../../common/document-url';
import { withTimeout } from '../../common/timeout';
import type { PageLogs, ReadLogs } from '../../protocol/wire';
import { documentsOf, topDocument, topOf } from '../documents';
import type { PageAccess } from '../documents/page-access';
import type { Source } from '../driver/logs/sources';
import { valuesToMaskByUrl } from '../state/vault';
import type { Action } from './action';
import { errorLines, requestLines } from './log-lines';

const SECRETS_TIMEOUT_MS = 2000;

/** Returns the errors and requests since the last call. It also works on a page that is frozen or did not load. */
export async function readLogs({ access, tab }: Action, _command: ReadLogs): Promise<PageLogs> {
  const top = await topOf(access);
  await (top.kind === 'error_page' ? access.requireGrant(top.origin) : topDocument(access));
  await tab.attach();
  const [isComplete] =
    tab.dialog || tab.crashed ? [] : await Promise.all([tab.log?.complete(), collectSecrets(access)]);
  const valuesAt = await valuesToMaskByUrl();
  const hiddenIn = ({ top, frames }: Source) => Object.values(valuesAt(top, ...frames)).flat();
  access.signal.throwIfAborted();
  if (!tab.log) throw new Error('The attached tab has no log');

  const log = tab.log.take();
  const mayRead = ({ source: { top, frames } }: { source: Source }) =>
    access.covers(top) && [top, ...frames].every((url) => access.isGranted(url));
  const errors = errorLines(log.errors.filter(mayRead), hiddenIn);
  const requests = requestLines(log.requests.filter(mayRead), hiddenIn);
  const isSite = (url: string) => /^https?:/.test(originOf(url));
  const isWithheld = (entry: { source: Source }) => isSite(entry.source.top) && !mayRead(entry);
  const notes = [
    log.hasGap &&
      'Baton did not watch the page all the time (the person had it, it had loaded already, or the extension or its debugger restarted), so entries may be missing.',
    !isComplete && 'The page or a frame is not answering, so errors may be missing or brief.',
    [...log.errors, ...log.requests].some(isWithheld) && 'Frames and sites that you may not read are left out.',
    errors.omitted > 0 && `${errors.omitted} more errors, between the first and the last, are left out.`,
    requests.omitted > 0 &&
      `${requests.omitted} more requests are left out: assets and successful ones first, then the oldest.`,
    log.hasDropped && 'There was more than the log holds, and further entries were dropped.',
  ];
  return { errors: errors.lines, requests: requests.lines, note: notes.filter(Boolean).join(' ') || undefined };
}

/** Brings the values of secret fields to the vault, since the page may have logged or sent one. */
async function collectSecrets(access: PageAccess): Promise<void> {
  const read = async () => Promise.allSettled((await documentsOf(access)).map((each) => each.call('urlAndTitle')));
  await withTimeout(read(), SECRETS_TIMEOUT_MS).catch(() => {});
}
